// The words that generated types are written in. Each admits every value that would render in its place.

/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type */

/** Anything but `undefined`. */
export type Value = {} | null;

/** A Map's type does not say which keys it has. It is matched by its iterator, to keep its methods out of completions. */
export type AnyMap = Iterable<readonly [unknown, unknown]>;

/** A type for completions only: the templates use the value so, but not in every render. */
export type Likely<Type> = Type | Value;

declare const empty: unique symbol;

/** `{}` alone. `Record<string, never>` says the same, but errors would then blame it for every other mismatch. */
export interface EmptyObject {
  readonly [empty]?: never;
}

/** What holds nothing to loop over. */
export type Empty = null | "" | EmptyObject;

/** What a condition takes for false. */
export type Blank = Empty | false | 0 | 0n;

/** An object with these fields and any others. Only `any` lets interfaces and class instances fit an index signature. */
export type Fields<Named> = (Named & { readonly [other: string]: any }) | AnyMap;

/** An array, a Set or another iterable. Naming the first two makes the compiler point at the item that is wrong. */
export type List<Item> = readonly Item[] | ReadonlySet<Item> | (object & Iterable<Item>);

/** What a `for` takes. Over a Map it gives the keys. */
export type Loop<Item> = List<Item> | { keys(): Iterable<Item> } | Empty;

export type Callable<Result> = (...parameters: any[]) => Result;

/** The inputs of a call. Without `object`, one that has none of the optional inputs would be refused. */
export type All<Named> = (object & Named) | AnyMap;

/** The given inputs whose types say too little to check: `unknown`, or a record where fields are read. */
type OpaqueKeys<Named, Given> = {
  [Key in keyof Given & keyof Named]: unknown extends Given[Key]
    ? Key
    : string extends keyof Given[Key]
      ? AnyMap extends Named[Key]
        ? Key
        : never
      : never;
}[keyof Given & keyof Named];

type Loosened<Named, Keys> = [Keys] extends [never]
  ? never
  : { [Key in keyof Named]: Key extends Keys ? unknown : Named[Key] };

/** A quick test, which spares most calls the work of `OpaqueKeys`. */
type IsOpaque<Type> = unknown extends Type
  ? true
  : Type extends object
    ? string extends keyof Type
      ? true
      : never
    : never;

/**
 * What else a call takes, if `Given`, the type of its inputs, is a record or has opaque inputs. No fixed type can admit
 * a record without admitting `{}`. For other calls this is `never`, which keeps it out of their errors.
 */
export type Unchecked<Named, Given> = string extends keyof Given
  ? Given
  : true extends IsOpaque<Given[keyof Given]>
    ? Loosened<Named, OpaqueKeys<Named, Given>>
    : never;
