// Which characters of one side's sources are seen at work in the renders that `diff` or the preview compares.

import { rootOf } from "../engine/call.js";
import { toJson } from "../project/json-values.js";
import { contentsOf } from "../prompts.js";
import type { FileRef, Piece, Span, TracedMessages } from "../tools/types.js";
import type { Prompts } from "../types.js";

interface Side {
  prompts: Prompts;
}

const PLAIN_PATH = /^[\p{ID_Continue}.]+$/u;

/** With one of these, part of an expression may go unused although it prints. */
const CHOICE = /\b(if|and|or|default|d|get)\b|[[{]/;

/** An entry of the front matter: a key at the start of a line, and the lines that belong to it. */
const ENTRY = /^([\w-]+):.*(?:\n(?:[ \t-].*)?)*/gm;

export function keyOf({ root, path }: FileRef): string {
  return `${root}:${path}`;
}

export function sourceOf({ prompts }: Side, { root, path }: FileRef): string {
  return (rootOf(contentsOf(prompts), root)?.get(path) ?? "").replace(/^\uFEFF/, "");
}

function piecesOf(render: TracedMessages | undefined): Piece[] {
  const parts = render?.messages.flatMap((message) => ("content" in message ? message.content : [])) ?? [];
  return parts.flatMap((part) => (part.type === "text" ? part.pieces : []));
}

function countByText(pieces: Piece[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { text } of pieces) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** One file's text, and what is seen of it. */
export class SeenSource {
  readonly #seen: Uint8Array;
  readonly #lineStarts: number[];

  constructor(readonly text: string) {
    // One more, for the end of a last line that has no line feed.
    this.#seen = new Uint8Array(text.length + 1);
    this.#lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  offsetOf(line: number, column = 1): number {
    return (this.#lineStarts[line - 1] ?? this.text.length) + column - 1;
  }

  /** The white space around goes with it, since a render trims that at the ends of messages and around tags. */
  see(start: number, end: number): void {
    while (/\s/.test(this.text.charAt(start - 1))) start--;
    while (/\s/.test(this.text.charAt(end))) end++;
    this.#seen.fill(1, start, end === this.text.length ? end + 1 : end);
  }

  isSeen(start: number, end: number): boolean {
    return !this.#seen.subarray(start, end).includes(0);
  }
}

/** It errs towards unseen: a condition, a `set` or any other tag never counts as seen. */
export class Coverage<Version extends Side = Side> {
  readonly #sources = new Map<string, SeenSource>();

  constructor(readonly version: Version) {}

  of(file: FileRef): SeenSource {
    const key = keyOf(file);
    if (!this.#sources.has(key)) this.#sources.set(key, new SeenSource(sourceOf(this.version, file)));
    return this.#sources.get(key)!;
  }

  /** Takes in a render of the prompt that has these files, given the other side's. */
  add(files: readonly FileRef[], render: TracedMessages, other: TracedMessages | undefined): void {
    const pieces = piecesOf(render);
    const [own, others] = [countByText(pieces), countByText(piecesOf(other))];
    for (const { text, kind, source } of pieces) {
      if (!source) continue;
      if (kind === "template") this.of(source).see(...this.#rangeOf(source));
      else this.#addExpression(source, own.get(text) !== others.get(text));
    }
    for (const [key, value] of Object.entries(render.meta)) {
      if (toJson(value) !== toJson(other?.meta[key] ?? null)) this.#addSetting(files, key);
    }
  }

  #rangeOf(span: Span): [number, number] {
    const source = this.of(span);
    return [source.offsetOf(span.line, span.column), source.offsetOf(span.endLine, span.endColumn)];
  }

  /** `truncate(200)` in place of `truncate(100)` runs, but is seen only if it prints something else. */
  #addExpression(span: Span, printsAnew: boolean): void {
    const source = this.of(span);
    const [start, end] = this.#rangeOf(span);
    const [open, close] = [source.text.lastIndexOf("{{", start), source.text.indexOf("}}", end - 2)];
    if (open === -1 || close === -1) return;
    const expression = source.text.slice(open + 2, close).trim();
    if (PLAIN_PATH.test(expression) || (printsAnew && !CHOICE.test(expression))) source.see(open, close + 2);
  }

  /** The first file that has the key is the one whose value is used. */
  #addSetting(files: readonly FileRef[], key: string): void {
    for (const source of files.map((file) => this.of(file))) {
      const [header = ""] = /^---\n.*?(?=\n---)/s.exec(source.text) ?? [];
      const entry = [...header.matchAll(ENTRY)].find(([, name]) => name === key);
      if (entry) return source.see(entry.index, entry.index + entry[0].length);
    }
  }
}
