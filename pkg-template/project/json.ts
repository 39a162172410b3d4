// Reads strict JSON as users write it: an error has a place, and a large integer keeps its digits.

import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { PromptError } from "../errors.js";
import { exactNumber, isJsonObject } from "./json-values.js";

/** An integer beyond 2^53 has 16 digits or more. */
const MAY_HOLD_LARGE_INTEGER = /[:,[]\s*-?\d{16}/;

const STRAY = "Unexpected character; JSON has no comments, single quotes, trailing commas or NaN";

/** What comes along with text that is copied from a document or a chat. */
const PASTED: readonly [character: RegExp, reason: string][] = [
  [/[“”„‘’]/, 'This quote is a curly one; write a straight "'],
  [/[\s\p{Cf}]/u, "This is a no-break space or another invisible character; remove it"],
  [/`/, "Unexpected backtick; remove the Markdown fence around the JSON"],
];

/** None quotes the text, since inputs may be private. */
const REASONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "Expected a name in double quotes; JSON has no trailing commas",
  ValueExpected: "Expected a value; JSON has no trailing commas",
  ColonExpected: "Expected a colon",
  CommaExpected: "Expected a comma",
  CloseBraceExpected: "Expected }",
  CloseBracketExpected: "Expected ]",
  EndOfFileExpected: "Expected nothing more",
  UnexpectedEndOfNumber: "This number is incomplete",
  UnexpectedEndOfString: "This string does not end on its line; write a line break as \\n",
  InvalidUnicode: "This string has a \\u without four hex digits",
  InvalidEscapeCharacter: "This string has an unknown escape; write a backslash as \\\\",
  InvalidCharacter: "This string has a control character; write a tab as \\t",
};

/** Parses a JSON object. `source` is what an error calls the text. */
export function parseObject(text: string, source: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = parse(text, source);
  } catch (cause) {
    // jsonc-parser recurses, so it can run out of stack.
    throw cause instanceof RangeError ? new PromptError(`${source} is nested too deeply`, { cause }) : cause;
  }
  if (!isJsonObject(value)) throw new PromptError(`${source} must hold a JSON object`);
  return value;
}

/** `JSON.parse` is the fast way, and the judge of what is valid. */
export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new PromptError(`${source} is not valid JSON${mistakeIn(text)}`);
  }
}

function parse(text: string, source: string): unknown {
  const value = parseJson(text, source);
  return MAY_HOLD_LARGE_INTEGER.test(text) ? exactValue(parseTree(text)!, text) : value;
}

function exactValue({ type, value, offset, length, children = [] }: Node, text: string): unknown {
  const items = children.map((child) => exactValue(child, text));
  switch (type) {
    case "object":
      // Unlike an assignment, this keeps `__proto__` as data.
      return Object.fromEntries(items as [string, unknown][]);
    case "array":
    case "property":
      return items;
    case "number":
      return exactNumber(text.slice(offset, offset + length));
    default:
      return value;
  }
}

/** Where the text first goes wrong, and how. */
function mistakeIn(text: string): string {
  if (text.trim() === "") return ": it is empty";
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return "";
  if (first.offset === text.length) return ": it ends too soon";
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  return ` at line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${reasonFor(first, text)}`;
}

function reasonFor({ error, offset }: ParseError, text: string): string {
  return (
    REASONS[printParseErrorCode(error)] ??
    PASTED.find(([character]) => character.test(text[offset]!))?.[1] ??
    STRAY
  );
}
