// Source code without what does not change its meaning.

/** A string or a regular expression, which is captured, or else a comment or layout. */
const LITERAL_OR_LAYOUT =
  /\/\/.*|\/\*[^]*?\*\/|((["'`])(?:\\[^]|(?!\2)[^\\])*\2|\/(?:\\.|[^/\\\n])+\/)|[\s;]+|,(?=\s*[)\]}])/g;

/** One side's config may be compiled and the other's not. That changes layout, quotes, and how imports are named. */
export function codeOf(source: string): string {
  return source
    .replace(LITERAL_OR_LAYOUT, (_, literal = "") => literal.replace(/^'([^"\\]*)'$/, '"$1"'))
    .replace(/\(0,_\w+\.(\w+)\)/g, "$1")
    .replace(/\((\w+)\)=>/g, "$1=>");
}
