// An object that is given in place of a name: which prompt it names, and its inputs.

import { classOf, fieldOf, holderOf, isMap, isObject } from "./objects.js";

export function promptNameOf(object: object): unknown {
  const onObject = fieldOf(object, "promptName");
  // A class's own static name is nearer than a getter that it inherits.
  const isStatic = onObject == null || (inheritsField(object) && hasStaticName(object));
  return isStatic ? classOf(object)?.promptName : onObject;
}

export function inheritsPromptName(object: object): boolean {
  return !hasStaticName(object) && (fieldOf(object, "promptName") == null || inheritsField(object));
}

function hasStaticName(object: object): boolean {
  return Object.hasOwn(classOf(object) ?? {}, "promptName");
}

function inheritsField(object: object): boolean {
  const holder = holderOf(object, "promptName");
  return holder !== object && holder !== Object.getPrototypeOf(object);
}

/** One object with the added inputs, and then the subject's fields, getters and methods. */
export function mergedInputs(subject: unknown, inputs: unknown): unknown {
  if (!isObject(subject)) return inputs ?? {};
  if (!isObject(inputs)) return subject;
  if (isMap(inputs)) return mergedInputs(subject, Object.fromEntries(inputs));
  const read = (key: PropertyKey): unknown => {
    const added = key in Object.prototype ? undefined : inputs[key];
    const [owner, value] = added === undefined ? [subject, subject[key]] : [inputs, added];
    return typeof value === "function" ? value.bind(owner) : value;
  };
  // Listed as getters, so that none of the caller's runs until it is asked for.
  const listed = {};
  for (const key of [...Object.keys(subject), ...Object.keys(inputs)]) {
    Object.defineProperty(listed, key, { get: () => read(key), enumerable: true, configurable: true });
  }
  return new Proxy(listed, { get: (_, key) => read(key) });
}
