// What the page asks of its renderer, which is a Worker or a thread of the server.

import type { CallOptions } from "../../pkg-template/call-types.js";
import type { Hunk } from "../../pkg-template/changes/hunks.js";
import type { PageContents } from "../../pkg-template/preview/contents.js";
import type { Snapshot, Config } from "../../pkg-template/preview/snapshot.js";
import type { Unsaved } from "../../pkg-template/project/reader.js";
import type * as Tools from "../../pkg-template/tools/types.js";
import type { Tree } from "../../pkg-template/types.js";
import type { FileKey } from "../files.js";

/** The unsaved text of files. */
export type Edits = ReadonlyMap<FileKey, string>;

export interface Service {
  /** Loads the renderer, runs the config and opens the saved files. */
  open(snapshot: Snapshot, engineUrl: string): Promise<Opened>;
  /** The work of one keystroke. */
  render(edits: Edits, request: RenderRequest): Rendering;
  outline(edits: Edits): Outline;
  /** Checks the whole tree. */
  audit(edits: Edits, names: string[], withExamples: boolean): Audit;
  /** Finds the texts that keep each include on its file after the moves. */
  relink(trees: Tree[], moves: Moves, sharedRoots: number[]): Relinked;
  /** The `roots` that a config names. */
  rootsOf(config: Config): Promise<string[] | undefined>;
  /** Reads a picked folder. The reader is synchronous, and only a Worker can read a file that way. */
  read(
    roots: PickedRoot[],
    config: Config | undefined,
    engineUrl: string,
    unsaved?: readonly Unsaved[],
  ): Promise<PageContents>;
}

export interface Call {
  method: keyof Service;
  parameters: unknown[];
}

export type Reply = { result: unknown } | { error: string };

export interface PickedRoot {
  /** Its path from the picked folder. */
  label: string;
  /** By their paths from the root. */
  files: Map<string, File>;
}

export interface Opened {
  /** Why the config cannot run here, and which prompts fail for that. */
  configProblem?: string;
  hasDefaultSystem: boolean;
  hasCountTokens: boolean;
  vocabulary: Tools.Vocabulary;
}

export interface RenderRequest {
  name?: string;
  /** As JSON. Without them, placeholders are used. */
  inputs?: string;
  options: CallOptions;
  /** Whether to count the tokens when there is no budget. */
  count: boolean;
  /** The file to check. */
  file?: FileKey;
  /** Whether to compare the output with that of the saved files. */
  compare: boolean;
}

export interface Rendering {
  inspection?: Tools.Inspection;
  /** As JSON. */
  placeholders?: string;
  output?: Output;
  failure?: Failure;
  diagnostics: Tools.Diagnostic[];
}

export interface Output extends Tools.TracedMessages {
  /** What `render` and `renderSystem` give, where they apply. */
  prompt?: Tools.TracedText;
  system?: Tools.TracedText;
  changes?: Changes;
  /** The messages with what the budget drops left in place, if it drops anything. */
  uncut?: Tools.TracedMessages;
  /** The functions that the inputs lack, and that placeholders stood in for. */
  standIns?: string[];
  /** Why there are no `tokens`, though the config has a `countTokens`. */
  countFailure?: string;
}

export type TracedMessage = Tools.TracedMessages["messages"][number];

export interface Failure {
  message: string;
  at?: { path: string; line: number; column: number };
}

export interface Changes {
  /** Set if the saved files do not render, in which case every line is new. */
  savedFailure?: string;
  hunks: Hunk[];
  /** The edited lines of each file whose effect does not show with these inputs. */
  unseen: { file: FileKey; hunks: Hunk[] }[];
}

export type Link = Tools.OutlineFile["links"][number];

export interface OutlinedFile extends Tools.OutlineFile {
  /** The name that renders it, if it has one of its own. */
  prompt: string | undefined;
}

export interface Outline {
  names: string[];
  files: Map<FileKey, OutlinedFile>;
}

export interface Audit {
  diagnostics: Tools.Diagnostic[];
  /** The names whose output each file is part of. */
  users: Map<FileKey, string[]>;
}

/** The new path of each file that moves. None leaves its root. */
export type Moves = ReadonlyMap<FileKey, string>;

export interface Relinked {
  /** The texts that change, by the keys from before the moves. */
  texts: Map<FileKey, string>;
  /** What may be wrong after the moves, by the keys from after them. */
  leftOver: { file: FileKey; line: number; column: number; message: string }[];
}
