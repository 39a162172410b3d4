// The types of `createPrompts`: its options, and the object that it returns.

/* eslint-disable @typescript-eslint/no-explicit-any -- templates decide what they take, so any type must fit */

import type {
  CallParameters,
  KnownName,
  MetaFor,
  NameOrObject,
  RawCallParameters,
  Signatures,
} from "./call-types.js";
import type { PromptError } from "./errors.js";
import type { RenderReport, RenderResult } from "./messages.js";

export type { KnownName, Signatures };

/** Files by their path, such as `{ "tasks/summarize.prompt.jinja": "…" }`. */
export type Tree = Readonly<Record<string, string>>;

export type Filter = (value: any, ...parameters: any[]) => unknown;
export type DefaultSystem = (context: { name: string; inputs: Record<string, any> }) => string;

/** A [Standard Schema](https://standardschema.dev), such as one of Zod, Valibot or ArkType. */
export interface Schema {
  readonly "~standard": { readonly validate: (value: unknown) => unknown };
}

export interface Options {
  /** Filters by name. Keyword arguments arrive as one trailing object. */
  filters?: Readonly<Record<string, Filter>>;
  /** Values and functions that every template sees, unless an input has the same name. */
  globals?: object;
  /** Schemas by name, for front matter to declare inputs with. */
  schemas?: Readonly<Record<string, Schema>>;
  /** The system prompt for a name that has no template, builder or `_default`. */
  defaultSystem?: string | DefaultSystem;
  /** Counts a text with your model's tokenizer, for `maxTokens` and `truncate_tokens`. */
  countTokens?: (text: string) => number;
  /** Called after each render that succeeds. What it throws, the render call throws. */
  onRender?: (report: RenderReport) => void;
  /** Renders as Python's Jinja2 does, with these settings of its `Environment`. */
  jinja2?:
    | boolean
    | {
        trimBlocks?: boolean;
        lstripBlocks?: boolean;
        keepTrailingNewline?: boolean;
        strictUndefined?: boolean;
      };
  limits?: {
    /** How much work one render may do. The default is 10,000,000. */
    steps?: number;
    /** The longest prompt, in UTF-8 bytes. The default is 64 MiB. */
    outputBytes?: number;
  };
  /** For the command line and the Vite plugin: the prompt folders, the one that wins first. */
  roots?: string | readonly string[];
  /** For the command line and the Vite plugin: where the generated module goes. */
  out?: string;
}

export interface OverrideOptions {
  /** Hears of each render that an override makes fail, which is then redone without overrides. */
  onError?: ((error: PromptError) => void) | undefined;
}

/** Any name, with any inputs. It is `any` so that typed prompts fit a plain `Prompts`. */
export type AnySignatures = any;

// No call is overloaded, since an error would then list every overload before it came to the point.
export interface Prompts<S extends Signatures = AnySignatures> {
  /**
   * Renders the prompt template, or else the object's `buildPrompt()`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  render<Name extends NameOrObject<keyof S["render"]>, Given = never>(
    ...call: CallParameters<S["render"], Name, Given>
  ): string;

  /**
   * Renders the system prompt: its template, `<name>/instructions`, the object's
   * `buildSystemPrompt()`, the nearest `_default`, or the option `defaultSystem`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  renderSystem<Name extends NameOrObject<keyof S["renderSystem"]>, Given = never>(
    ...call: CallParameters<S["renderSystem"], Name, Given>
  ): string;

  /**
   * Renders the system prompt and the prompt as messages. `Raw` is the type of the entries given to
   * `history`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  renderMessages<Raw = never, Name extends NameOrObject<keyof S["renderMessages"]> = never, Given = never>(
    ...call: CallParameters<S["renderMessages"], Name, Given> | RawCallParameters<S, Name, Raw>
  ): RenderResult<Raw, MetaFor<S, Name>>;

  /** Writes files of the first root. `null` deletes one. A running render keeps the old tree. */
  update(changes: Readonly<Record<string, string | null>>): void;

  /**
   * New prompts, in which each text stands in for the file with that path, or for the prompt with
   * that name. They follow later changes to these prompts, and never change them.
   * @throws PromptNotFoundError if a key is neither. A text is not parsed until it is used.
   */
  with(overrides: Tree, options?: OverrideOptions): Prompts<S>;

  /** Whether the name has a prompt, a system prompt or instructions. */
  has(name: string): name is KnownName;

  /** The names of prompts and system prompts, sorted, without partials. */
  list(): (keyof S["render"] & string)[];
}

/** Types `promptree.config.js`, and keeps its filters' and schemas' types for the module. */
export function defineConfig<Filters extends Options["filters"], Schemas extends Options["schemas"]>(
  config: Options & { filters?: Filters; schemas?: Schemas },
): Options & { filters?: Filters; schemas?: Schemas } {
  return config;
}
