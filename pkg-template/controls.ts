// Escaping control characters, which would be invisible, steer a terminal, or reorder text.

/** C0 but for tab and line feed, DEL, C1, line separators, and bidirectional controls. */
const CONTROL = /(?![\t\n])[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** A numbered source line, and the line of carets under it. */
const EXCERPT = /(?<=^|\n)( *\d+ \| [^\n]*)\n( +\| [ \t]*)(\^+)(?=\n|$)/g;

/** Messages put the names of files and prompts in single quotes. */
const QUOTED = /(?<=^|[\s(])'.*?'(?=$|[\s),.:;?])/gs;

/**
 * `JSON.stringify` escapes only C0. The others get JSON's own spelling, so that JSON stays valid
 * and means the same.
 */
function spelled(control: string): string {
  const hex = control.charCodeAt(0).toString(16);
  return control < " " ? `\\x${hex.padStart(2, "0")}` : `\\u${hex.padStart(4, "0")}`;
}

function escaped(text: string): string {
  return text.replace(CONTROL, spelled);
}

/** An escape is wider than its character, so each mark under one is repeated to match. */
function realigned(_: string, source: string, indent: string, carets: string): string {
  const widths = [...source].map((character) =>
    escaped(character) === character ? 1 : spelled(character).length,
  );
  const marks = [...indent, ...carets].map((mark, index) => mark.repeat(widths[index] ?? 1));
  return `${source}\n${marks.join("")}`;
}

/** Text of many lines. Tabs and line feeds stay, and an excerpt's carets stay in place. */
export function visible(text: string): string {
  return text.search(CONTROL) === -1 ? text : escaped(text.replace(EXCERPT, realigned));
}

/** A file's name, a label, or other text that must stay on its line. */
export function visibleLine(text: string): string {
  return escaped(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** An error or a warning. It may have several lines, but a name that it quotes stays on one. */
export function visibleMessage(message: string): string {
  const withNames = (prose: string): string => prose.replace(QUOTED, visibleLine);
  let [text, end] = ["", 0];
  // A quote in a source line starts no name.
  for (const { 0: excerpt, index } of message.matchAll(EXCERPT)) {
    text += withNames(message.slice(end, index)) + excerpt;
    end = index + excerpt.length;
  }
  return visible(text + withNames(message.slice(end)));
}
