// A project in a local folder, read by the browser. Nothing is uploaded.

import type { Config, FileChange, Snapshot } from "../../pkg-template/preview/snapshot.js";
import type { Locations, Unsaved } from "../../pkg-template/project/reader.js";
import { Renderer, engineUrl } from "../worker/client.js";
import type { Directory } from "./directory.js";
import { layoutOf } from "./folder-config.js";
import { changeFolder } from "./folder-changes.js";
import type { Source } from "./source.js";

interface Reading {
  snapshot: Snapshot;
  locations: Locations[];
}

async function readFolder(
  directory: Directory,
  renderer: Renderer,
  fallback: Config | undefined,
  unsaved?: readonly Unsaved[],
): Promise<Reading> {
  const layout = await layoutOf(directory, renderer);
  const { roots, config = fallback } = layout;
  const labels = roots.map(({ label }) => label);
  const { trees, examples, styles, locations, warnings } = await renderer.call(
    "read",
    roots,
    config,
    engineUrl,
    unsaved,
  );
  const identity = await directory.identity;
  const snapshot = {
    id: JSON.stringify([identity, ...labels]),
    ...identity,
    name: directory.name,
    live: false,
    roots: labels.map((label, root) => ({ label, files: trees[root]! })),
    examples,
    styles,
    config,
    warnings: [...layout.warnings, ...warnings],
  };
  return { snapshot, locations };
}

export function folderSource(directory: Directory): Source {
  let last: Reading;
  let chosen: Config | undefined;
  function setJinja2(isOn: boolean): void {
    chosen = isOn ? { kind: "data", options: { jinja2: true } } : undefined;
  }
  async function read(unsaved?: readonly Unsaved[]): Promise<Snapshot> {
    const renderer = new Renderer();
    last = await readFolder(directory, renderer, chosen, unsaved).finally(() => renderer.end());
    return last.snapshot;
  }

  const { file, write, remove } = directory;
  if (!write || !remove) return { read, setJinja2 };
  const locationOf = (root: number, path: string) =>
    last.locations[root]!.get(path) ?? `${last.snapshot.roots[root]!.label}/${path}`;
  const change = (changes: readonly FileChange[]) =>
    changeFolder(
      { file, write, remove },
      changes.map((change) => ({ ...change, location: locationOf(change.root, change.path) })),
    );
  return {
    read,
    setJinja2,
    save: async (save) => void (await change([save])),
    changeFiles: ({ changes }) => change(changes),
    // A browser reports no changes on disk, but most are made while another window has the focus.
    watch: ({ onChange }, signal) => addEventListener("focus", onChange, { signal }),
  };
}
