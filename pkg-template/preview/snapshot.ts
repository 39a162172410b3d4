// What the server, or an exported site, and the page say to each other.

import type { Unsaved } from "../project/reader.js";
import type { Options, Tree } from "../types.js";

/** The body of `project.json`: all that the page needs to render what the app renders. It has no absolute path. */
export interface Snapshot {
  /** Identifies the list of roots. A root's number means the same only while this stays the same. */
  id: string;
  /** Identifies the project, whatever its roots are. Unsaved edits are stored under it. By default it is `id`. */
  home?: string;
  /**
   * Set if other folders may have the same `home`. Edits made under another `copy` open only when the user
   * asks.
   */
  copy?: string;
  name: string;
  /** Whether a server is behind the page, to take saves and report changes. */
  live: boolean;
  /** A `shared` root is another package's, so its partials need not be used here. */
  roots: { label: string; files: Tree; shared?: true }[];
  examples: ExamplesFile[];
  /** The `styleOf` each file that has a BOM or CRLF, by `root:path`, for downloads. */
  styles: Record<string, string>;
  config?: Config;
  /** Why what the page shows may not be what is on disk. */
  warnings: string[];
}

/** The `<name>.examples.json` that a prompt uses. */
export interface ExamplesFile {
  name: string;
  root: number;
  path: string;
  text: string;
}

export type Config = DataConfig | NodeConfig | SourceConfig;

/** Options without code, which give the same bytes anywhere. */
export interface DataConfig {
  kind: "data";
  options: Options;
}

/** The server renders with it, in a thread. */
export interface NodeConfig {
  kind: "node";
  /** A new id each time that the config is loaded, which tells the page to render again. */
  load: string;
  summary: OptionsSummary;
}

/** The browser runs it, since no server is behind the page. */
export interface SourceConfig extends Linked {
  kind: "source";
  /** Why it may give other text than in the app, even if it runs. */
  caveats: string[];
  summary: OptionsSummary;
}

export interface Linked {
  /**
   * Each module comes after those that it imports, so the config itself is last. Empty if there is a
   * `problem`.
   */
  modules: ConfigModule[];
  /** Why no browser can run it. */
  problem?: string;
}

export interface ConfigModule {
  /** From the config's folder. */
  path: string;
  source: string;
  /** Where each specifier is, quotes included, and what it means: a module's path, or null for `promptree`. */
  imports: { start: number; end: number; path: string | null }[];
}

/** What is known of a config that cannot run. It holds no computed value, since that may be a secret. */
export interface OptionsSummary {
  settings: { jinja2?: boolean | object; limits?: object };
  /** The values that the config's text spells out. */
  written: { globals: Record<string, unknown>; defaultSystem?: string };
  filters: string[];
  /** The names of the globals that are functions, and of the others. */
  functions: string[];
  values: string[];
  schemas: string[];
  defaultSystem: boolean;
  countTokens: boolean;
  /** The options of which not even this much is known. */
  unknown: string[];
}

/** The status with which `POST thread` says that the page must start another thread. */
export const THREAD_GONE = 410;

/**
 * The body of `PUT file`. Its texts have LF line endings and no BOM. Status 409 says that `base` is out of
 * date.
 */
export interface Save {
  /** The snapshot's `id`, since another project may have taken over the port. */
  project: string;
  root: number;
  path: string;
  text: string;
  /** The text that the edit began from, or null for a new file. */
  base: string | null;
  /** The page's edits, which may be all that includes this file. */
  unsaved?: readonly Unsaved[];
}

/** The body of `POST files`, which makes all of the changes or none. It answers with what each file held. */
export interface FileChanges {
  project: string;
  changes: FileChange[];
  unsaved?: readonly Unsaved[];
}

export interface FileChange {
  root: number;
  path: string;
  /**
   * Null deletes the file. A new file with no `from` gets exactly this text, and any other keeps its BOM and
   * line endings.
   */
  text: string | null;
  /** What the file must hold now, with LF line endings and no BOM, or null if it must not exist. */
  base: string | null;
  /** The path that it is moved from, which another of the changes deletes. */
  from?: string;
  /** Whether it undoes a delete, so that the file gets back its mode, or is a link again. */
  restores?: boolean;
}
