// The words that generated types are written in. Modules that users have committed refer to them as
// `Input.*`, so a name that is exported here stays.

/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type */

/** Anything but `undefined`. */
export type Value = {} | null;

/** Any object but a function or a Promise. Only `any` lets interfaces and instances fit. */
export interface Data {
  readonly [Symbol.hasInstance]?: never;
  readonly then?: Printable | null | undefined;
  readonly [other: string]: any;
}

/** What makes sense as text: anything but `undefined`, null, a function and a Promise. */
export type Printable = string | number | bigint | boolean | Data;

/** A Date, an ISO string, or a value such as dayjs's, which writes itself to JSON as one. */
export type DateLike = Date | string | { toJSON(): string | null } | { toISOString(): string };

/**
 * A Map's type does not say which keys it has. It is matched by its iterator, to keep its methods
 * out of completions.
 */
export type AnyMap = Iterable<readonly [unknown, unknown]>;

/** A type for completions only: the templates use the value so, but not in every render. */
export type Likely<Type> = Type | Value;

/** Only some renders look into the value, so it may be null or a scalar. An object must fit. */
export type Perhaps<Type> = Type | string | number | bigint | boolean | null;

declare const empty: unique symbol;

/** `{}` alone. With `Record<string, never>`, errors would blame it for every other mismatch. */
export interface EmptyObject {
  readonly [empty]?: never;
}

/** What holds nothing to loop over. */
export type Empty = null | "" | EmptyObject;

/** What a condition takes for false. */
export type Blank = Empty | false | 0 | 0n;

/** An object with these fields and any others. */
export type Fields<Named> = (Named & { readonly [other: string]: any }) | AnyMap;

/** Any iterable. Naming arrays and Sets makes the compiler point at the item that is wrong. */
export type List<Item> = readonly Item[] | ReadonlySet<Item> | (object & Iterable<Item>);

/** What a `for` takes. Over a Map it gives the keys. */
export type Loop<Item> = List<Item> | { keys(): Iterable<Item>; get(key: never): unknown } | Empty;

/** What a `for` takes if its items may be text, as a string's letters and an object's keys are. */
export type TextLoop<Item> = Loop<Item> | string | (Data & { readonly [Symbol.iterator]?: never });

export type Callable<Result> = (...parameters: any[]) => Result;

/** The inputs of a call. Without `object`, one with none of the optional inputs is refused. */
export type All<Named> = (object & Named) | AnyMap;

// Types from the config. Where it has none, each step below gives `unknown`, and any value fits.

type Member<Owner, Key> = Key extends keyof Owner ? NonNullable<Owner[Key]> : unknown;

type SchemaInput<Config, Name> =
  Member<Member<Member<Member<Config, "schemas">, Name>, "~standard">, "types"> extends { input: infer Type }
    ? Type
    : unknown;

/** What one of the config's `schemas` takes. */
export type Schema<Config, Name> =
  unknown extends SchemaInput<Config, Name> ? any : SchemaInput<Config, Name>;

/** The same, for a schema that covers all of a template's inputs. */
export type SchemaInputs<Config, Name> =
  unknown extends SchemaInput<Config, Name> ? Record<string, any> : SchemaInput<Config, Name>;

/** These inputs, where those whose schema takes `undefined` may be left out. */
export type Omittable<Named> = {
  [Key in keyof Named as undefined extends Named[Key] ? never : Key]: Named[Key];
} & {
  [Key in keyof Named as undefined extends Named[Key] ? Key : never]?: Named[Key];
};

/** `Parameters` sees only a function's last overload. This sees the last four. */
type ParametersOf<Filter> = Filter extends {
  (...parameters: infer A): unknown;
  (...parameters: infer B): unknown;
  (...parameters: infer C): unknown;
  (...parameters: infer D): unknown;
}
  ? A | B | C | D
  : unknown[];

type At<Parameters, Position extends number> = Parameters extends unknown[] ? Parameters[Position] : unknown;

type Keyword<Keywords, Name> = Name extends keyof Keywords ? Keywords[Name] : unknown;

/** Widens a type that only comes from `= null`, `= []` or `{ a, b }`, and so says nothing. */
type Stated<Type> = unknown extends Type
  ? Value
  : [Type] extends [null | undefined | never[]]
    ? Value
    : Exclude<Type, undefined> | (Record<keyof NonNullable<Type>, unknown> extends Type ? object : never);

type Parameter<Config, Filter, Position extends number> = At<
  ParametersOf<Member<Member<Config, "filters">, Filter>>,
  Position
>;

/** What one of the config's `filters` takes at a position. The value that is filtered is at 0. */
export type Argument<Config, Filter, Position extends number> = Stated<Parameter<Config, Filter, Position>>;

/** What it takes for a keyword. Keywords arrive as one object, at `Position`. */
export type KeywordArgument<Config, Filter, Position extends number, Name> = Stated<
  Keyword<NonNullable<Parameter<Config, Filter, Position>>, Name>
>;
