// Completion of tags, inputs and their fields, helpers, and the names of partials.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { isJsonObject } from "../../pkg-template/project/json-values.js";
import type { Shape, Vocabulary } from "../../pkg-template/tools/types.js";
import { currentExample } from "../state/examples.js";
import { settledRendering } from "../state/rendering.js";
import { state } from "../state/store.js";

/** How far back to look for the start of the tag, and for the loops around it. */
const REACH = 20_000;
const TAGS =
  "if elif else endif for endfor break continue include import from extends block endblock set endset " +
  "macro endmacro call endcall filter endfilter with endwith raw endraw " +
  "role cache history media priority endpriority";

/** What is known of a value: how the templates use it, and what the example holds. */
interface Known {
  shape?: Shape;
  value?: unknown;
}

function fieldOf({ shape, value }: Known, name: string): Known {
  return { shape: shape?.fields?.[name], value: isJsonObject(value) ? value[name] : undefined };
}

function fieldsOf({ shape, value }: Known): Completion[] {
  const names = new Set([
    ...Object.keys(shape?.fields ?? {}),
    ...Object.keys(isJsonObject(value) ? value : {}),
  ]);
  return [...names].map((label) => {
    const { type, description } = shape?.fields?.[label] ?? {};
    return {
      label,
      type: "variable",
      detail: type === "any" ? undefined : type,
      info: description,
      boost: 2,
    };
  });
}

/** The inputs, and the loop variables that the text so far has named. */
function scopeAfter(text: string): { inputs: Known; loops: Map<string, Known>; at(path: string): Known } {
  const { examples, label = "" } = currentExample(state);
  const inputs = { shape: settledRendering(state)?.inspection?.inputs, value: examples.get(label) };
  const loops = new Map<string, Known>();
  function at(path: string): Known {
    const [first = "", ...rest] = path.split(".");
    return rest.reduce(fieldOf, loops.get(first) ?? fieldOf(inputs, first));
  }
  for (const [, item, list] of text.matchAll(/\{%[-+]?\s*for\s+(\w+)\s+in\s+([\w.]+)/g)) {
    const { shape, value } = at(list!);
    loops.set(item!, { shape: shape?.items, value: Array.isArray(value) ? value[0] : undefined });
  }
  return { inputs, loops, at };
}

function helpers(kind: keyof Vocabulary): Completion[] {
  return (state.opened?.vocabulary[kind] ?? []).map(({ name, parameters }) => ({
    label: name,
    type: kind === "globals" ? "constant" : "function",
    detail: parameters.length > 0 ? `(${parameters.join(", ")})` : undefined,
  }));
}

function includables(): Completion[] {
  const files = [...(state.outline?.files.values() ?? [])].filter(({ overridden }) => !overridden);
  return files.map(({ name, path, kind }) => ({
    label: (kind === "partial" ? name?.replace(/(?<=^|\/)_(?=[^/]*$)/, "") : name) ?? path,
    type: "text",
    detail: kind,
    boost: kind === "partial" ? 2 : 0,
  }));
}

/** `code` is the tag up to the word that is being typed. */
function optionsAfter(code: string, before: string): Completion[] {
  if (/^\{%[-+]?\s*$/.test(code)) return TAGS.split(" ").map((label) => ({ label, type: "keyword" }));
  if (/(\||^\{%[-+]?\s*filter)\s*$/.test(code)) return helpers("filters");
  if (/\bis\s+(not\s+)?$/.test(code)) return helpers("tests");
  const { inputs, loops, at } = scopeAfter(before);
  if (code.endsWith(".")) return fieldsOf(at(/[\w.]*$/.exec(code)![0].slice(0, -1)));
  const items = [...loops.keys()].map((label) => ({ label, type: "variable", boost: 3 }));
  return [...items, ...fieldsOf(inputs), ...helpers("globals"), ...helpers("functions")];
}

export function completeJinja({ state: editor, pos, explicit }: CompletionContext): CompletionResult | null {
  const before = editor.sliceDoc(Math.max(0, pos - REACH), pos);
  const start = Math.max(before.lastIndexOf("{{"), before.lastIndexOf("{%"));
  const code = before.slice(start);
  if (start < 0 || /[%}]\}/.test(code)) return null;

  const name = /(?:\b(?:include|import|from|extends)\s+|\brender\(\s*)["']([^"']*)$/.exec(code)?.[1];
  if (name !== undefined) return { from: pos - name.length, options: includables(), validFor: /^[^"']*$/ };
  if (/["']/.test(code.replace(/"[^"]*"|'[^']*'/g, ""))) return null;

  const word = /\w*$/.exec(code)![0];
  if (word === "" && !explicit && !/(\.|\| ?)$/.test(code)) return null;
  // The half-typed word may already have been inferred as an input.
  const options = optionsAfter(code.slice(0, code.length - word.length), before).filter(
    ({ label, type }) => label !== word || type !== "variable",
  );
  return { from: pos - word.length, options, validFor: /^\w*$/ };
}
