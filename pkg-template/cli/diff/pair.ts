/** What the commit has, and what the work tree has. */
export type Pair<T> = readonly [old: T, now: T];
