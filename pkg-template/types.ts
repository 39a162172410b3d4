/* eslint-disable @typescript-eslint/no-explicit-any -- templates decide what they take, so any type must fit */

import type { All } from "./input-types.js";
import type { RenderedMessages } from "./messages.js";

/** Files by their path, such as `{ "tasks/summarize.prompt.jinja": "…" }`. */
export type Tree = Readonly<Record<string, string>>;

export type Filter = (value: any, ...parameters: any[]) => unknown;
export type DefaultSystem = (context: { name: string; inputs: Record<string, any> }) => string;

export interface Options {
  /** Filters by name. Keyword arguments arrive as one trailing object. */
  filters?: Readonly<Record<string, Filter>>;
  /** Values and functions that every template sees, unless an input has the same name. */
  globals?: object;
  /** The system prompt for a name that has no template, builder or `_default`. */
  defaultSystem?: string | DefaultSystem;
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

/** For each render call, the inputs of each name that it takes. `promptree bundle` writes these. */
export interface Signatures {
  render: object;
  renderSystem: object;
  renderMessages: object;
}

/** Any name, with any inputs. It is `any` so that typed prompts can go wherever a plain `Prompts` is asked for. */
export type AnySignatures = any;

declare const known: unique symbol;

/** A name that `has` has found. Which prompt it is only shows at run time, so it goes with any inputs. */
export type KnownName = string & { readonly [known]: true };

/** An object in place of a name is its own inputs. Its `promptName`, or else its class's name, names the prompt. */
type PromptObject = object & { then?: never; [input: string]: any };

type NameOrObject<Names> = (Names & string) | KnownName | PromptObject;

/** The inputs can be left out if none is required. */
type InputsParameter<Calls, Name> = string extends keyof Calls
  ? [inputs?: object]
  : [Name] extends [KnownName]
    ? [inputs?: object]
    : [Name] extends [keyof Calls]
      ? Record<never, never> extends Calls[Name]
        ? [inputs?: All<Calls[Name]>]
        : [inputs: All<Calls[Name]>]
      : [inputs?: object];

/** Once `Raw` is given, TypeScript infers no `Name`, so the call is matched against every name's parameters. */
type MessagesCall<Calls, Name> = [Name] extends [never]
  ? | { [Each in keyof Calls]: [name: Each, ...InputsParameter<Calls, Each>] }[keyof Calls]
    | [prompt: KnownName | PromptObject, inputs?: object]
  : [prompt: Name, ...InputsParameter<Calls, Name>];

// No call is overloaded, since an error would then list every overload before it came to the point.
export interface Prompts<S extends Signatures = AnySignatures> {
  /**
   * Renders the prompt template, or else the object's `buildPrompt()`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  render<Name extends NameOrObject<keyof S["render"]>>(
    prompt: Name,
    ...inputs: InputsParameter<S["render"], Name>
  ): string;

  /**
   * Renders the system prompt: its template, `<name>/instructions`, the object's `buildSystemPrompt()`, the nearest
   * `_default`, or the option `defaultSystem`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  renderSystem<Name extends NameOrObject<keyof S["renderSystem"]>>(
    prompt: Name,
    ...inputs: InputsParameter<S["renderSystem"], Name>
  ): string;

  /**
   * Renders the system prompt and the prompt as messages. `Raw` is the type of the entries given to `history`.
   * @throws PromptNotFoundError, PromptTemplateError
   */
  renderMessages<Raw = never, Name extends NameOrObject<keyof S["renderMessages"]> = never>(
    ...call: MessagesCall<S["renderMessages"], Name>
  ): RenderedMessages<Raw>;

  /** Writes files of the first root. `null` deletes one. A render that is under way keeps the old tree. */
  update(changes: Readonly<Record<string, string | null>>): void;

  /** Whether the name has a prompt, a system prompt or instructions. */
  has(name: string): name is KnownName;

  /** The names of prompts and system prompts, sorted, without partials. */
  list(): (keyof S["render"] & string)[];
}

/** Gives `promptree.config.js` its types. */
export function defineConfig(config: Options): Options {
  return config;
}
