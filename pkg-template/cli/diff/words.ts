// The words by which a template can use a part of the config.

export function wordsIn(sources: readonly string[]): string[] {
  return [...new Set(sources.join(" ").match(/\p{ID_Continue}+/gu))];
}

/** Each word that stands in a tag or an expression, with its offset. */
export function wordsInTags(source: string): { word: string; offset: number }[] {
  return [...source.matchAll(/\{\{.*?\}\}|\{%.*?%\}/gs)].flatMap((tag) =>
    [...tag[0].matchAll(/\p{ID_Continue}+/gu)].map(({ 0: word, index }) => ({
      word,
      offset: tag.index + index,
    })),
  );
}

/** The keys of the options that a word may stand for. */
export function optionsNamedBy(word: string): string[] {
  // The opening tag of `priority` is as likely to be an input's name.
  const counts = word === "truncate_tokens" || word === "endpriority";
  return [`globals.${word}`, `filters.${word}`, `schemas.${word}`, ...(counts ? ["countTokens"] : [])];
}
