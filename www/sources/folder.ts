// A project in a local folder, read by the browser. Nothing is uploaded.

import { collectConfig } from "../../pkg-template/preview/config-modules.js";
import { editable, styledLike } from "../../pkg-template/preview/line-endings.js";
import type { Config, ExamplesFile, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { readUsedFiles } from "../../pkg-template/preview/used-files.js";
import { EXAMPLES_ENDING } from "../examples-file.js";
import { messageOf } from "../wording.js";
import { Renderer, engineUrl } from "../worker/client.js";
import type { Directory } from "./directory.js";
import type { Source } from "./source.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

async function textAt(directory: Directory, path: string): Promise<string | undefined> {
  const bytes = await (await directory.file(path))?.arrayBuffer();
  try {
    return bytes && utf8.decode(bytes);
  } catch (cause) {
    throw new Error(`'${path}' is not UTF-8; save it with that encoding`, { cause });
  }
}

async function configIn(directory: Directory): Promise<Config | undefined> {
  for (const name of ["promptree.config.js", "promptree.config.mjs"]) {
    if (await directory.file(name)) return collectConfig(name, (path) => textAt(directory, path));
  }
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
  for (const usual of ["prompts", "app/prompts"]) if (await directory.list(usual)) return [usual];
  return ["."];
}

async function readFolder(directory: Directory, renderer: Renderer): Promise<Snapshot> {
  const config = await configIn(directory);
  const labels = await rootsIn(directory, config, renderer);
  const listings: Map<string, string>[] = [];
  const examples = new Map<string, ExamplesFile>();
  for (const [root, label] of labels.entries()) {
    const paths = await directory.list(label);
    if (!paths) throw new Error(`The root '${label}' is not inside it`);
    listings.push(new Map(paths.map((path) => [path.normalize(), `${label}/${path}`])));
    for (const path of paths.filter((path) => path.endsWith(EXAMPLES_ENDING))) {
      const name = path.slice(0, -EXAMPLES_ENDING.length).normalize();
      const text = examples.has(name) ? undefined : await textAt(directory, `${label}/${path}`);
      if (text !== undefined) examples.set(name, { name, root, path, text });
    }
  }
  const trees = await readUsedFiles(
    listings,
    (path) => textAt(directory, path),
    (trees) => renderer.call("used", trees, config, engineUrl),
  );
  return {
    id: JSON.stringify([directory.name, ...labels]),
    name: directory.name,
    live: false,
    roots: labels.map((label, root) => ({ label, files: trees[root]! })),
    examples: [...examples.values()],
    config,
    warnings: [],
  };
}

export function folderSource(directory: Directory): Source {
  let roots: Snapshot["roots"] = [];
  async function read(): Promise<Snapshot> {
    const renderer = new Renderer();
    const snapshot = await readFolder(directory, renderer).finally(() => renderer.end());
    roots = snapshot.roots;
    return snapshot;
  }

  const { write } = directory;
  if (!write) return { read };
  return {
    read,
    async save({ root, path, text, base }) {
      const location = `${roots[root]!.label}/${path}`;
      const current = await textAt(directory, location);
      if ((current === undefined ? null : editable(current)) !== base)
        throw new Error(`${path} has changed on disk`);
      await write(location, styledLike(current ?? "", text));
    },
    // Other programs change files while this window is not the one in use.
    watch: ({ onChange }, signal) => addEventListener("focus", onChange, { signal }),
  };
}
