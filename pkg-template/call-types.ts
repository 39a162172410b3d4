// How a render call gets its parameters and its `meta` from the `Signatures` of a generated module.
// tests/types shows what must compile and what must not, and tests/bench/types.js what a change
// costs the compiler.

/* eslint-disable @typescript-eslint/no-explicit-any -- templates decide what they take, so any type must fit */

import type { All, AnyMap } from "./input-types.js";

/** For each render call, the inputs of each name that it takes. `promptree bundle` writes these. */
export interface Signatures {
  render: object;
  renderSystem: object;
  renderMessages: object;
  /** The names whose prompt has message tags, and so may have a use for `Raw`. */
  conversations?: string;
  /** The front matter of each name. */
  meta?: object;
  /** The inputs of each name with a `history` tag. `this["raw"]` is the type of the entries. */
  histories?: object;
  raw?: unknown;
}

declare const known: unique symbol;

/** A name that `has` has found. Its prompt is known only at run time, so it takes any inputs. */
export type KnownName = string & { readonly [known]: true };

/** The third argument of a render call. */
export interface CallOptions {
  /** The variants to prefer, the one that wins first. One that no file has is not an error. */
  variants?: readonly string[] | undefined;
  /** The most tokens that the result may count, by the option `countTokens`. */
  maxTokens?: number | undefined;
}

/** An object in place of a name is its own inputs. Its `promptName` or class names the prompt. */
type PromptObject = object & { then?: never; [input: string]: any };

export type NameOrObject<Names> = (Names & string) | KnownName | PromptObject;

type Lookup<Calls, Name> = string extends keyof Calls
  ? object
  : [Name] extends [keyof Calls]
    ? Calls[Name]
    : object;

/**
 * The `infer` hides the type until the name is settled. Otherwise the compiler looks for hints in
 * the inputs of every prompt at every call, which takes it seconds in a large tree.
 */
type InputsIn<Calls, Name> = Lookup<Calls, Name> extends infer Inputs ? Inputs : never;

/** What all three calls take with a name, even while `Name` is generic. */
export type InputsFor<S extends Signatures, Name> = object &
  InputsIn<S["renderMessages"], Name> &
  InputsIn<S["render"], Name> &
  InputsIn<S["renderSystem"], Name>;

/** Whether a type says too little to check: `unknown`, a list of that, or a record. */
type IsOpaque<Type> = unknown extends Type
  ? true
  : Type extends readonly unknown[]
    ? unknown extends Type[number]
      ? true
      : never
    : string extends keyof Type
      ? true
      : never;

/** Whether `Given` is opaque, and of a kind (a list or a Map) that `Wanted` takes. */
type Excused<Given, Wanted> = unknown extends Given
  ? true
  : IsOpaque<Given> & ((Given extends readonly unknown[] ? never[] : AnyMap) extends Wanted ? true : never);

type Loosened<Named, Given> = {
  [Key in keyof Named]: true extends Excused<Given[Key & keyof Given], Named[Key]> ? unknown : Named[Key];
};

/**
 * What else a call takes, if `Given`, the type of its inputs, is a record or has opaque inputs. No
 * fixed type can admit a record without admitting `{}`. For other calls this is `never`, which
 * keeps it out of their errors.
 */
type Unchecked<Named, Given> = string extends keyof Given
  ? Given
  : true extends IsOpaque<Given[keyof Given]>
    ? Loosened<Named, Given>
    : never;

/**
 * The parameters of a call, whose inputs can be left out if none is required. A caller with a
 * generic name compiles because its arguments fit both branches, which the compiler tries only if
 * the condition has no `infer`.
 */
type ParametersWith<Name, Inputs, Given> =
  Record<never, never> extends Inputs
    ? [prompt: Name, inputs?: All<Inputs> | Unchecked<Inputs, Given>, options?: CallOptions]
    : [prompt: Name, inputs: All<Inputs> | Unchecked<Inputs, Given>, options?: CallOptions];

export type CallParameters<Calls, Name, Given> = ParametersWith<Name, InputsIn<Calls, Name>, Given>;

type ConversationCalls<Calls, Histories, Names extends string> =
  | {
      [Name in Names]: CallParameters<Name extends keyof Histories ? Histories : Calls, Name, never>;
    }[Names]
  | ParametersWith<NameOrObject<Exclude<keyof Calls, Names>>, object, never>;

/** With `Raw` written out, TypeScript infers no `Name`, so each conversation is tried. */
export type RawCallParameters<S extends Signatures, Name, Raw> = [Name, S] extends [
  never,
  infer Settled extends Signatures,
]
  ? ConversationCalls<
      Settled["renderMessages"],
      (Settled & { raw: Raw })["histories"],
      Settled["conversations"] & string
    >
  : never;

type KeysOfAny<Metas> = Metas extends unknown ? keyof Metas : never;
type ValueInAny<Metas, Key> = Metas extends unknown
  ? Key extends keyof Metas
    ? Metas[Key]
    : undefined
  : never;

/** The `meta` of any one of the prompts. A key that some of them lack may be `undefined`. */
type AnyMeta<Metas> = { [Key in KeysOfAny<Metas>]: ValueInAny<Metas, Key> } & Record<string, unknown>;

type NamedMeta<Metas, Name> = Name extends keyof Metas ? Metas[Name] : Record<string, unknown>;

/** The `meta` that a name renders with. It is any record if the module's types have none. */
export type MetaFor<S, Name> = S extends { meta: infer Metas }
  ? unknown extends Metas
    ? Record<string, unknown>
    : [Name] extends [never]
      ? AnyMeta<Metas[keyof Metas]>
      : NamedMeta<Metas, Name>
  : Record<string, unknown>;
