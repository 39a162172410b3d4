import { inlineEngine } from "../../engine/inline-engine.js";
import { loadProject } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/scan.js";
import { walk } from "../../node/walk.js";
import { userSecret } from "../../preview/secret.js";
import { servePreview } from "../../preview/server.js";
import { note, print, resultColors, warn } from "../terminal.js";

export async function run(
  roots: string[],
  flags: { config?: string; port?: number; poll?: boolean; export?: string },
): Promise<void> {
  const request = { roots, config: flags.config };
  const project = await loadProject(request);
  // Later on, a root that cannot be read is a warning in the page. At the start it is most likely a typo.
  for (const root of project.roots) walk(root);
  refuseOnlyPlainText(scan(inlineEngine, project.roots, project.options, () => {}));
  if (flags.export !== undefined) return (await import("./publish.js")).publish(project, flags.export);
  const address = { port: flags.port, secret: userSecret(warn) };
  const url = await servePreview(project, { ...request, poll: flags.poll }, address);
  print(`Preview: ${resultColors.cyan(url)}`);
  note("Press Ctrl+C to stop.");
}
