// The caller's schemas, through the Standard Schema and Standard JSON Schema interfaces.

import { isPlain } from "./objects.js";

type Side = "input" | "output";

export type Segment = PropertyKey | { readonly key: unknown };

export interface Result {
  readonly value?: unknown;
  readonly issues?: readonly { readonly path?: readonly Segment[] }[];
}

interface Standard {
  readonly vendor?: string;
  readonly validate?: (value: unknown) => Result | PromiseLike<Result>;
  readonly jsonSchema?: Record<Side, (options: object) => unknown>;
}

const STANDARD = "~standard";

/** Valibot's actions that may give another type than they take. */
const CHANGES_TYPE =
  /transform$|^(find|map|parse|reduce|stringify)_|^to_(bigint|boolean|date|number|string)$/;

/** Without these, each library throws on a part that JSON Schema has no words for, such as a Date. */
const LENIENT: Readonly<Record<string, object>> = {
  zod: { unrepresentable: "any" },
  valibot: {
    errorMode: "ignore",
    // It would otherwise describe what a transform gives by what that takes.
    overrideAction: ({ valibotAction }: { valibotAction: { type: string } }) =>
      CHANGES_TYPE.test(valibotAction.type) ? {} : undefined,
  },
  arktype: { fallback: ({ base }: { base: unknown }) => base },
};

export function standardOf(value: unknown): Standard | undefined {
  return (value as { [STANDARD]?: Standard } | null | undefined)?.[STANDARD];
}

export function canValidate(value: unknown): boolean {
  return typeof standardOf(value)?.validate === "function";
}

/** Whether it is written as its JSON Schema, and not as what it holds. */
export function isSchema(object: object): boolean {
  if (!(STANDARD in object)) return false;
  // Zod hides the key on the JSON Schemas that it writes, which are data already.
  if (isPlain(object) && !Object.prototype.propertyIsEnumerable.call(object, STANDARD)) return false;
  const standard = standardOf(object);
  return typeof (standard?.validate ?? standard?.jsonSchema?.input) === "function";
}

/** It is null for a schema that offers none, and undefined for what is no schema. */
export function jsonSchemaOf(value: unknown, side: Side): unknown {
  const standard = standardOf(value);
  if (!standard) return undefined;
  const { vendor = "", jsonSchema } = standard;
  return jsonSchema?.[side]({ target: "draft-2020-12", libraryOptions: LENIENT[vendor] }) ?? null;
}
