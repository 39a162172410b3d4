/** The `maxTokens` that a field or a link gives: a whole number, whose thousands may be set apart. */
export function parseBudget(text: string): number | undefined {
  const isWhole = /^(\d{1,15}|\d{1,3}([,_ ]\d{3}){1,4})$/.test(text.trim());
  return isWhole ? Number(text.replace(/\D/g, "")) : undefined;
}
