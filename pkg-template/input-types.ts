// The words that generated types are written in. Each admits every value that would render in its place.

/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-empty-object-type */

/** Anything but `undefined`. */
export type Value = {} | null;

/** A Map's type does not say which keys it has. It is matched by its iterator, to keep its methods out of completions. */
export type AnyMap = Iterable<readonly [unknown, unknown]>;

/** What holds nothing to loop over. */
export type Empty = null | "" | Record<string, never>;

/** What a condition takes for false. */
export type Blank = Empty | false | 0 | 0n;

/** An object with these fields and any others. Only `any` lets interfaces and class instances fit an index signature. */
export type Fields<Named> = (Named & { readonly [other: string]: any }) | AnyMap;

/** An array, a Set or another iterable. Naming the array makes the compiler point at the item that is wrong. */
export type List<Item> = readonly Item[] | (object & Iterable<Item>);

/** What a `for` takes. Over a Map it gives the keys. */
export type Loop<Item> = List<Item> | ReadonlyMap<Item, unknown> | Empty;

export type Callable<Result> = (...parameters: any[]) => Result;

/** The inputs of a call. Without `object`, one that has none of the optional inputs would be refused. */
export type All<Named> = (object & Named) | AnyMap;
