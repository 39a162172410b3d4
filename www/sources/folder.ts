// A project in a local folder, read by the browser. Nothing is uploaded.

import { collectConfig } from "../../pkg-template/preview/config-modules.js";
import { editable, styledLike } from "../../pkg-template/preview/line-endings.js";
import type { Config, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { CONFIG_NAMES, DEFAULT_ROOTS } from "../../pkg-template/project/names.js";
import type { Locations, Unsaved } from "../../pkg-template/project/reader.js";
import { decode } from "../../pkg-template/project/text.js";
import { messageOf } from "../wording.js";
import { Renderer, engineUrl } from "../worker/client.js";
import type { PickedRoot } from "../worker/protocol.js";
import type { Directory } from "./directory.js";
import type { Source } from "./source.js";

async function bytesAt(directory: Directory, path: string): Promise<Uint8Array | undefined> {
  const file = await directory.file(path);
  return file && new Uint8Array(await file.arrayBuffer());
}

async function textAt(directory: Directory, path: string): Promise<string | undefined> {
  const bytes = await bytesAt(directory, path);
  return bytes && decode(bytes, () => `'${path}'`);
}

async function configIn(directory: Directory): Promise<Config | undefined> {
  const names: string[] = [];
  for (const name of CONFIG_NAMES) if (await directory.file(name)) names.push(name);
  const [name, other] = names;
  if (other) throw new Error(`It has both '${name}' and '${other}'. Remove one`);
  return name === undefined ? undefined : collectConfig(name, (path) => textAt(directory, path));
}

/** The config's roots, else the default root, else the folder itself. */
async function rootsIn(
  directory: Directory,
  config: Config | undefined,
  renderer: Renderer,
): Promise<string[]> {
  try {
    const named = config && (await renderer.call("rootsOf", config));
    if (named) return named;
  } catch (cause) {
    throw new Error(`Its config cannot run in a browser: ${messageOf(cause)}`, { cause });
  }
  for (const usual of DEFAULT_ROOTS) if (await directory.list(usual)) return [usual];
  return ["."];
}

interface Reading {
  snapshot: Snapshot;
  locations: Locations[];
}

async function readFolder(
  directory: Directory,
  renderer: Renderer,
  unsaved?: readonly Unsaved[],
): Promise<Reading> {
  const config = await configIn(directory);
  const labels = await rootsIn(directory, config, renderer);
  const roots: PickedRoot[] = [];
  for (const label of labels) {
    const files = await directory.list(label);
    if (!files) throw new Error(`The root '${label}' is not inside it`);
    roots.push({ label, files });
  }
  const { trees, examples, locations, warnings } = await renderer.call(
    "read",
    roots,
    config,
    engineUrl,
    unsaved,
  );
  const snapshot = {
    id: JSON.stringify([directory.name, ...labels]),
    name: directory.name,
    live: false,
    roots: labels.map((label, root) => ({ label, files: trees[root]! })),
    examples,
    config,
    warnings,
  };
  return { snapshot, locations };
}

export function folderSource(directory: Directory): Source {
  let last: Reading;
  async function read(unsaved?: readonly Unsaved[]): Promise<Snapshot> {
    const renderer = new Renderer();
    last = await readFolder(directory, renderer, unsaved).finally(() => renderer.end());
    return last.snapshot;
  }

  const { write } = directory;
  if (!write) return { read };
  return {
    read,
    async save({ root, path, text, base }) {
      const location = last.locations[root]!.get(path) ?? `${last.snapshot.roots[root]!.label}/${path}`;
      const bytes = await bytesAt(directory, location);
      const current = bytes && decode(bytes, () => `'${path}'`);
      if ((current === undefined ? null : editable(current)) !== base)
        throw new Error(`${path} has changed on disk`);
      const withBom = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
      await write(location, styledLike(withBom, text));
    },
    // Other programs change files while this window is not the one in use.
    watch: ({ onChange }, signal) => addEventListener("focus", onChange, { signal }),
  };
}
