// The values that JSON inputs hold. This is apart from the parser, which a render must not load.

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The number that a text spells: a BigInt if it is an integer that a double would round. */
export function exactNumber(text: string): number | bigint {
  const number = Number(text);
  const [, digits] = /^\s*([-+]?\d+)(?:\.0+)?\s*$/.exec(text) ?? [];
  return digits === undefined || Number.isSafeInteger(number) ? number : BigInt(digits);
}

/** `JSON.stringify`, except that a BigInt is written as its digits. */
export function toJson(value: unknown, indent?: string | number): string {
  // Node 20 has no `JSON.rawJSON`, so the digits travel in a string, behind a mark that no input can foresee.
  const mark = `bigint${Math.random().toString(36).slice(2)}:`;
  const json = JSON.stringify(value, (_, item) => (typeof item === "bigint" ? mark + item : item), indent);
  return json.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}
