// The words by which a template can use a part of the config.

/** The options that affect a render although no template names them. */
export const UNNAMED_OPTIONS = ["defaultSystem", "jinja2", "limits"] as const;

const WORD = /\p{ID_Continue}+/gu;

/** A key or a value of the front matter. A schema's name need not be one word, as `order-v2` is not. */
const SCALAR = /[^\s"':,#{}[\]]+(?: +[^\s"':,#{}[\]]+)*/g;

export interface Word {
  word: string;
  offset: number;
}

function wordsWithin(source: string, region: RegExp, pattern = WORD): Word[] {
  return [...source.matchAll(region)].flatMap(({ 0: text, index: start }) =>
    Array.from(text.matchAll(pattern), ({ 0: word, index }) => ({ word, offset: start + index })),
  );
}

/** Each word that stands in a tag or an expression. */
export function wordsInTags(source: string): Word[] {
  return wordsWithin(source, /\{\{.*?\}\}|\{%.*?%\}/gs);
}

export function wordsInFrontMatter(source: string): Word[] {
  const header = /^\uFEFF?---\s*\n.*?\n---/gs;
  return [WORD, SCALAR].flatMap((pattern) => wordsWithin(source, header, pattern));
}

/** The keys of the options that a word in a tag may stand for. */
export function optionsInTag(word: string): string[] {
  // The opening tag of `priority` is as likely to be an input's name.
  const counts = word === "truncate_tokens" || word === "endpriority";
  return [`globals.${word}`, `filters.${word}`, ...(counts ? ["countTokens"] : [])];
}

export function schemaKey(word: string): string {
  return `schemas.${word}`;
}

/** The keys of the options that these sources may name. */
export function optionsNamedIn(sources: readonly string[]): string[] {
  const words = new Set(sources.join(" ").match(WORD));
  const schemas = new Set(sources.flatMap(wordsInFrontMatter).map(({ word }) => schemaKey(word)));
  return [...[...words].flatMap(optionsInTag), ...schemas];
}

/** The way to an option within the config. Only the first dot parts a key, since a name may have more. */
export function pathOf(key: string): string[] {
  const dot = key.indexOf(".");
  return dot === -1 ? [key] : [key.slice(0, dot), key.slice(dot + 1)];
}
