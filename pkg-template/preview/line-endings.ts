// The page edits text with LF line endings and no BOM. A file on disk keeps its own.

import { diffArrays } from "diff";

const BOM = "\uFEFF";

export function editable(text: string): string {
  return (text.startsWith(BOM) ? text.slice(1) : text).replaceAll("\r\n", "\n");
}

function endingsOf(text: string): string[] {
  return text.match(/\r?\n/g) ?? [];
}

/** A short text with the same BOM and line endings, which `styledLike` can take in place of `original`. */
export function styleOf(original: string): string {
  const endings = new Set(endingsOf(original));
  if (endings.size > 1) return original;
  return (original.startsWith(BOM) ? BOM : "") + (endings.has("\r\n") ? "\r\n" : "");
}

/**
 * Gives `edited` the BOM and line endings of `original`. If those are mixed, each unchanged line keeps its
 * own.
 */
export function styledLike(original: string, edited: string): string {
  const bom = original.startsWith(BOM) ? BOM : "";
  const endings = endingsOf(original);
  const crlf = endings.filter((ending) => ending === "\r\n").length;
  const usual = crlf * 2 > endings.length ? "\r\n" : "\n";
  if (crlf === 0 || crlf === endings.length) return bom + edited.replaceAll("\n", usual);

  const lines = edited.split("\n");
  const kept: (string | undefined)[] = [];
  let line = 0;
  for (const { added, removed, count } of diffArrays(editable(original).split("\n"), lines)) {
    for (let index = 0; index < count; index++) {
      if (!removed) kept.push(added ? undefined : endings[line]);
      if (!added) line++;
    }
  }
  return bom + lines.map((text, index) => (index > 0 ? (kept[index - 1] ?? usual) : "") + text).join("");
}
