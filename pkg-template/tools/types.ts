import type { CacheMark, HistoryMessage, MediaPart, Message, RenderFacts, TextPart } from "../messages.js";

export interface FileRef {
  path: string;
  /** The index of the tree that holds it. Overrides count down from -1. */
  root: number;
  /** The variant that it is of, as `fr` for `reply.prompt+fr.jinja`. */
  variant?: string;
}

/** Part of a file. Lines and columns count from 1, columns in UTF-16 code units. The end is exclusive. */
export interface Span extends Omit<FileRef, "variant"> {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** What the templates do with a value. Only `required`, and a `declared` type or `enum`, can make a render fail. */
export interface Shape {
  /** Enforced if `declared`. Otherwise it is the likeliest, for forms and samples. */
  type: "any" | "string" | "number" | "integer" | "boolean" | "date" | "array" | "object" | "function";
  /** Whether the front matter, or a schema that it names, declares this value. */
  declared: boolean;
  /** The name in the option `schemas` that it is declared with. Its parts are then what that schema takes. */
  schema?: string;
  /** Whether it is not `required` only because that schema takes a missing value. */
  omittable?: boolean;
  /**
   * Whether every render needs it, given its parent. On `items` it means that the parent is always looped over, and
   * on `returns` that it is always called.
   */
  required: boolean;
  /** Whether it may be null, false or empty in place of having this shape. */
  guarded: boolean;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  /** Literals that the templates compare it with, or a value in its schema's format and bounds. */
  examples?: unknown[];
  /** Its fields, getters and methods, in the order of their first use. */
  fields?: Record<string, Shape>;
  /** What a loop over it, or an index, gives. */
  items?: Shape;
  /** What `.items()`, `.values()` or a computed key gives. */
  values?: Shape;
  /** What calling it gives. */
  returns?: Shape;
  /** Whether it is printed with no guard, as it is or through a text helper. Never set in `jinja2` mode. */
  printed?: boolean;
  /** Where it goes to your filters, whatever its value. The subject is at 0, and keywords are in the last. */
  filters?: { filter: string; position: number; keyword?: string }[];
  /** Whether it is given to a `history` tag. */
  history?: boolean;
  /** Whether a recursive macro, loop or include goes on with it, so that it has the shape of an ancestor. */
  recursive?: boolean;
  /** On the inputs as a whole: whether there may be more, behind a computed include or a file with an error. */
  open?: boolean;
}

/** A file that competes for a name. */
export interface Candidate extends FileRef {
  /** Its row in the precedence table. */
  row: "template" | "instructions" | "default";
  /** Whether it is the one that a call by name uses. It hides the others. */
  wins: boolean;
}

export interface HiddenPartial extends FileRef {
  /** The partial that is used in its place. */
  by: FileRef;
}

export interface Inspection {
  /** The name, in the spelling that is known. */
  name: string;
  /** In order of precedence. */
  prompt: Candidate[];
  system: Candidate[];
  /** The files that the winners include, import, extend or `render()` by a literal name, at any depth. */
  partials: FileRef[];
  /** The other files that the names of those partials could mean, in order of precedence. */
  hiddenPartials: HiddenPartial[];
  /** What `renderMessages` reads: the inputs of the prompt and of the system prompt together. */
  inputs: Shape;
  promptInputs: Shape;
  systemInputs: Shape;
  /** Whether the prompt has a `role`, `history` or `media` tag. */
  makesMessages: boolean;
  meta: Record<string, unknown>;
  /** Changes when a winner or one of the partials does. */
  hash: string;
  /** The variants that can change one of its files, sorted, whichever were chosen. */
  variants: string[];
}

export interface Diagnostic extends Span {
  severity: "error" | "warning";
  code:
    | "syntax"
    | "header"
    | "missing-partial"
    | "unknown-name"
    | "name-clash"
    | "system-name"
    | "include-cycle"
    | "misplaced-tag"
    | "unsupported"
    | "missing-argument"
    | "likely-mistake"
    | "unknown-field"
    | "unknown-value"
    | "not-a-list"
    | "unguarded-optional"
    | "unpassed-input"
    | "failing-example"
    | "unused-partial"
    | "unused-input"
    | "undeclared-input";
  message: string;
  /** Where `message` starts with a label that says no more than `code`, the rest of it. */
  reason?: string;
  suggestion: string;
  /** The source line, and a line of carets under it. */
  excerpt: string;
}

export interface CheckOptions {
  /** Inputs to try, by the prompt's name and then by label, as in `<name>.examples.json`. */
  examples?: Readonly<Record<string, Readonly<Record<string, object>>>>;
  /** Reports on these files alone, and skips the work that only the others need, such as `unused-partial`. */
  paths?: readonly string[];
  /** Also warns of each input that is not declared in a header that declares others. */
  strict?: boolean;
}

export interface OutlineFile extends FileRef {
  /** A template's name. A partial's keeps its `_`. */
  name?: string;
  /** `_default` counts as `system`. `other` is a file that is not a template. */
  kind: "prompt" | "system" | "partial" | "other";
  /** Whether an earlier root has a file in its place. */
  overridden: boolean;
  /**
   * The files that it names by a literal, and where. `hides` has any others that the name could mean. Where variants
   * decide, `choices` has each file that some call gets, and the plain one last.
   */
  links: { at: Span; name: string; to: FileRef; hides?: FileRef[]; choices?: FileRef[] }[];
  /** The names that it computes, with what is written of each before and after the computed parts. */
  computed: { at: Span; start: string; end: string }[];
}

/** The names that a template can use, each with its parameters. */
export type Vocabulary = Record<
  "filters" | "functions" | "tests" | "globals",
  { name: string; parameters: string[] }[]
>;

/** What a budget may take out. */
export interface Droppable {
  /** Set only by `traceBudget`: the index, in the result's `dropped`, of the block that it goes with. */
  dropped?: number;
}

/** A part or a history entry, whose cache mark a budget may take out. */
export interface Marked extends CacheMark {
  /** Set only by `traceBudget`, beside `cache`: the index, in `dropped`, of the block that the mark goes with. */
  cacheDropped?: number;
}

/** A stretch of the output. */
export interface Piece extends Droppable {
  text: string;
  /** `template` is literal text, `data` is what an expression printed, and `code` came from no template. */
  kind: "template" | "data" | "code";
  source?: Span;
}

export interface Trace {
  text: string;
  /** Together they are exactly `text`. */
  pieces: Piece[];
}

/** A whole text, with what a budget did to it. */
export interface TracedText extends Trace, Pick<RenderFacts, "tokens" | "dropped"> {}

/** What a `history` or `media` tag made. */
export interface Tagged extends Droppable {
  source: Span;
  /** Set beside `dropped`. Media counts as 0. */
  tokens?: number;
}

export interface TracedMessages extends RenderFacts {
  messages: (
    | (Omit<Message, "content"> & {
        content: ((TextPart & Trace & Marked) | (MediaPart & Tagged & Marked))[];
      })
    | (HistoryMessage & Tagged & Marked)
  )[];
  meta: Record<string, unknown>;
}
