// Colours for Jinja. CodeMirror's own grammar assumes HTML, and gives up on front matter, `media` and `not in`.

import { StreamLanguage, type StringStream } from "@codemirror/language";

interface Lexing {
  in: "start" | "header" | "text" | "raw" | "comment" | "code";
  /** What ends the tag or expression. */
  closer: RegExp;
  /** The last token of code, which tells a tag, a filter and a field from a variable. */
  previous: string;
  tag: string;
  braces: number;
}

const KEYWORDS = /^(and|or|not|in|is|if|else|as|import|with|without|context|ignore|missing|recursive)$/;
const CONSTANTS = /^(true|false|none|True|False|None)$/;
const MESSAGE_TAGS = /^(role|cache|history|media|priority|endpriority)$/;

function header(stream: StringStream, lexing: Lexing): string | null {
  if (stream.sol() && stream.match(/^---\s*$/)) {
    lexing.in = lexing.in === "start" ? "header" : "text";
    return "brace";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^[\w-]+(?=:(\s|$))/)) return "propertyName";
  if (!stream.match(/^[^\s{}[\],]+/)) stream.next();
  return "meta";
}

function text(stream: StringStream, lexing: Lexing): string | null {
  if (lexing.in === "text" && stream.match("{#")) {
    lexing.in = "comment";
    return "comment";
  }
  if (stream.match(lexing.in === "raw" ? /^\{%[-+]?(?=\s*endraw)/ : /^\{[{%][-+]?/)) {
    const previous = stream.current().slice(0, 2);
    const closer = previous === "{{" ? /^[-+]?\}\}/ : /^[-+]?%\}/;
    Object.assign(lexing, { in: "code", closer, previous, tag: "", braces: 0 });
    return "brace";
  }
  stream.next();
  stream.eatWhile(/[^{]/);
  return null;
}

function word(stream: StringStream, lexing: Lexing): string {
  const name = stream.current();
  if (lexing.previous === "{%") return MESSAGE_TAGS.test((lexing.tag = name)) ? "labelName" : "keyword";
  if (lexing.previous === ".") return "propertyName";
  if (KEYWORDS.test(name)) return "keyword";
  if (CONSTANTS.test(name)) return "atom";
  return lexing.previous === "|" || stream.peek() === "(" ? "variableName.function" : "variableName";
}

function codeToken(stream: StringStream, lexing: Lexing): string {
  if (lexing.braces === 0 && stream.match(lexing.closer)) {
    lexing.in = lexing.tag === "raw" ? "raw" : "text";
    return "brace";
  }
  if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'?/)) return "string";
  if (stream.match(/^\d[\d_]*(\.\d+)?/)) return "number";
  if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return word(stream, lexing);
  const sign = stream.next();
  if (sign === "{") lexing.braces++;
  if (sign === "}" && lexing.braces > 0) lexing.braces--;
  return "operator";
}

export const jinja = StreamLanguage.define<Lexing>({
  name: "jinja",
  startState: () => ({ in: "start", closer: /$^/, previous: "", tag: "", braces: 0 }),
  blankLine(lexing) {
    if (lexing.in === "start") lexing.in = "text";
  },
  token(stream, lexing) {
    if (lexing.in === "start" && !stream.match(/^---\s*$/, false)) lexing.in = "text";
    switch (lexing.in) {
      case "start":
      case "header":
        return header(stream, lexing);
      case "text":
      case "raw":
        return text(stream, lexing);
      case "comment":
        if (stream.match(/^.*?#\}/)) lexing.in = "text";
        else stream.skipToEnd();
        return "comment";
      case "code": {
        if (stream.eatSpace()) return null;
        const style = codeToken(stream, lexing);
        lexing.previous = stream.current();
        return style;
      }
    }
  },
  languageData: { commentTokens: { block: { open: "{#", close: "#}" } } },
});
