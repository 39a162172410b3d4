// Calls and replies as text, to send to Node and back. Unlike JSON, this keeps Maps, Dates, BigInts and the like.

function encoded(value: unknown): unknown {
  if (value === undefined) return ["undefined"];
  if (typeof value === "bigint") return ["bigint", String(value)];
  if (typeof value === "number" && !Number.isFinite(value)) return ["number", String(value)];
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return ["array", value.map(encoded)];
  if (value instanceof Map) return ["map", encoded([...value])];
  if (value instanceof Set) return ["set", encoded([...value])];
  if (value instanceof Date) return ["date", value.getTime()];
  if (value instanceof Uint8Array) return ["bytes", [...value]];
  return mapValues(value, encoded);
}

const DECODERS: Record<string, (content: never) => unknown> = {
  undefined: () => undefined,
  bigint: BigInt,
  number: Number,
  array: (items: unknown[]) => items.map(decoded),
  map: (entries) => new Map(decoded(entries) as [unknown, unknown][]),
  set: (items) => new Set(decoded(items) as unknown[]),
  date: (time: number | null) => new Date(time ?? NaN),
  bytes: (bytes: number[]) => Uint8Array.from(bytes),
};

function decoded(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  return Array.isArray(value) ? DECODERS[value[0]]!(value[1] as never) : mapValues(value, decoded);
}

function mapValues(object: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

export function toWire(value: unknown): string {
  return JSON.stringify(encoded(value));
}

export function fromWire<T>(text: string): T {
  return decoded(JSON.parse(text)) as T;
}
