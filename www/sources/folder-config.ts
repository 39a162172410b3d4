// The config of a picked folder, and the roots that it leads to.

import type { Config } from "../../pkg-template/preview/snapshot.js";
import {
  CONFIG_NAMES,
  DEFAULT_ROOTS,
  UNREAD_CONFIG_NAMES,
  withoutCompiled,
} from "../../pkg-template/project/names.js";
import type { Renderer } from "../worker/client.js";
import type { PickedRoot } from "../worker/protocol.js";
import type * as ConfigReader from "./config-reader.js";
import { textAt, type Directory } from "./directory.js";

export interface Layout {
  config: Config | undefined;
  roots: PickedRoot[];
  /** What was left out. */
  warnings: string[];
}

async function configIn(
  directory: Directory,
  renderer: Renderer,
): Promise<{ config?: Config; named?: string[] }> {
  const names: string[] = [];
  for (const name of [...CONFIG_NAMES, ...UNREAD_CONFIG_NAMES])
    if (await directory.file(name)) names.push(name);
  const [name, other] = withoutCompiled(names);
  if (name === undefined) return {};
  if (other && CONFIG_NAMES.includes(other))
    throw new Error(`It has both '${name}' and '${other}'. Remove one`);

  const { readConfig }: typeof ConfigReader = await import(new URL("config-reader.js", location.href).href);
  const read = (path: string) => textAt(directory, path);
  const { config, roots } = await readConfig(name, (await read(name)) ?? "", read);
  // If the config cannot run, its written roots are used. The page says why once the project is open.
  return { config, named: await renderer.call("rootsOf", config).catch(() => roots) };
}

async function listed(directory: Directory, labels: readonly string[]): Promise<PickedRoot[]> {
  const roots: PickedRoot[] = [];
  for (const label of labels) {
    const files = await directory.list(label);
    if (files) roots.push({ label, files });
  }
  return roots;
}

/** The roots are the config's, else the default root, else the folder itself. */
export async function layoutOf(directory: Directory, renderer: Renderer): Promise<Layout> {
  const { config, named = [] } = await configIn(directory, renderer);
  let roots = await listed(directory, named);
  const warnings = named
    .filter((label) => !roots.some((root) => root.label === label))
    .map((label) => `The root '${label}' is left out: it is not inside this folder.`);
  for (const label of [...DEFAULT_ROOTS, "."])
    if (roots.length === 0) roots = await listed(directory, [label]);

  for (const { label, files } of config ? [] : roots) {
    const inner = [...files.keys()].filter((path) => CONFIG_NAMES.includes(path.split("/").at(-1)!));
    warnings.push(
      ...inner.map((path) => `'${label}/${path}' is not used. To use it, open the folder that holds it.`),
    );
  }
  return { config, roots, warnings };
}
