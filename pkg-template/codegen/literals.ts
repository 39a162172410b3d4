// Writing users' text into source code so that it stays text, to the compiler and to whatever else reads the file.

/** Invisible characters, the start of what would end an inline script, and what tools take for a source map's address. */
const UNSAFE =
  /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\uFEFF]|<(?=\/script|!--)|[#@](?=\s*source\w*URL)/giu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function quoted(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, escaped);
}

/** A literal that keeps the text's lines, so that a diff of the module reads like a diff of the template. */
export function multiline(text: string): string {
  if (!text.includes("\n")) return quoted(text);
  const body = text
    .replace(/[\\`]|\$(?=\{)/g, "\\$&")
    .replace(UNSAFE, escaped)
    // Editors and commit hooks trim the ends of lines.
    .replace(/[^\S\n](?=\n)/g, escaped);
  return `\`\\\n${body}\``;
}

/** A key in an object literal, where a plain `__proto__` would set the prototype. */
export function valueKey(key: string): string {
  return key === "__proto__" ? `[${quoted(key)}]` : quoted(key);
}

export function typeKey(key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key);
}

/** The lines of a doc comment. An `@` would start a tag, and cut the hover text short. */
export function docComment(text: string): string[] {
  const lines = text
    .trim()
    .replace(UNSAFE, escaped)
    .replaceAll("*/", "*\\/")
    .replace(/(?<!\w)@/g, "\\@")
    .split("\n");
  if (lines.length === 1) return [`/** ${lines[0]} */`];
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"];
}

/** A literal for primitives, arrays and plain objects. Unlike JSON, it keeps `Infinity`, BigInts and `undefined`. */
export function dataLiteral(value: unknown, indent = ""): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (Array.isArray(value)) return `[${value.map((item) => dataLiteral(item, indent)).join(", ")}]`;
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(
    ([key, item]) => `${inner}${valueKey(key)}: ${dataLiteral(item, inner)},\n`,
  );
  return `{\n${lines.join("")}${indent}}`;
}
