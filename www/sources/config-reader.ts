// Reads a picked folder's config. It is loaded on demand, since it holds parsers that only Open folder needs.

import { caveatsOf } from "../../pkg-template/preview/config/caveats.js";
import { withoutEnvironment } from "../../pkg-template/preview/config/environment.js";
import { collectModules, type ReadModule } from "../../pkg-template/preview/config/modules.js";
import { writtenOptions } from "../../pkg-template/preview/config/written.js";
import type { SourceConfig } from "../../pkg-template/preview/snapshot.js";

/** `roots` are those that its text spells out. */
export async function readConfig(
  path: string,
  text: string,
  read: ReadModule,
): Promise<{ config: SourceConfig; roots: string[] | undefined }> {
  const forBrowser = withoutEnvironment(path, text);
  const linked = await collectModules(path, forBrowser.text, read);
  const caveats = [...forBrowser.caveats, ...caveatsOf(linked.modules)];
  const { roots, summary } = writtenOptions(path, text);
  return { config: { kind: "source", ...linked, caveats, summary }, roots };
}
