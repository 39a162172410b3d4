// The caller's schemas, through the Standard Schema and Standard JSON Schema interfaces.

import { isPlain } from "./objects.js";

type Side = "input" | "output";

export type Segment = PropertyKey | { readonly key: unknown };

export interface Issue {
  readonly message: string;
  readonly path?: readonly Segment[];
}

export interface Result {
  readonly value?: unknown;
  readonly issues?: readonly Issue[];
}

interface Standard {
  readonly vendor?: string;
  readonly validate?: (value: unknown) => Result | PromiseLike<Result>;
  readonly jsonSchema?: Record<Side, (options: object) => unknown>;
}

interface Typed {
  type: string;
}

const STANDARD = "~standard";

/** Valibot's actions that may give another type than they take. */
const CHANGES_TYPE =
  /transform$|^(find|map|parse|reduce|stringify)_|^to_(bigint|boolean|date|number|string)$/;

const described = ({ base }: { base: unknown }): unknown => base;

/** Without these, each library throws on a type that JSON Schema lacks, such as Date. */
const LENIENT: Readonly<Record<string, object>> = {
  zod: { unrepresentable: "any" },
  valibot: {
    errorMode: "ignore",
    // It would otherwise describe what a transform gives by what that takes.
    overrideAction: ({ valibotAction }: { valibotAction: Typed }) =>
      CHANGES_TYPE.test(valibotAction.type) ? {} : undefined,
  },
  arktype: { fallback: described },
};

/** Options that give a Date the type "date", which the tools understand, as a header does. */
export const WITH_DATES: typeof LENIENT = {
  zod: {
    override({ zodSchema, jsonSchema }: { zodSchema: { _zod: { def: Typed } }; jsonSchema: Typed }) {
      if (zodSchema._zod.def.type === "date") jsonSchema.type = "date";
    },
  },
  valibot: {
    overrideSchema: ({ valibotSchema }: { valibotSchema: Typed }) =>
      valibotSchema.type === "date" ? { type: "date" } : undefined,
  },
  arktype: { fallback: { default: described, date: () => ({ type: "date" }) } },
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

/** A schema's JSON Schema: null if it offers none, and undefined for what is no schema. */
export function jsonSchemaOf(value: unknown, side: Side, options: typeof LENIENT = {}): unknown {
  const standard = standardOf(value);
  if (!standard) return undefined;
  const { vendor = "", jsonSchema } = standard;
  const libraryOptions = LENIENT[vendor] && { ...LENIENT[vendor], ...options[vendor] };
  return jsonSchema?.[side]({ target: "draft-2020-12", libraryOptions }) ?? null;
}
