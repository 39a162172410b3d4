import { shown } from "../../node/files.js";
import { loadProject, type Project } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/tree.js";
import { walk } from "../../node/walk.js";
import { exportSite } from "../../preview/export.js";
import { readProject } from "../../preview/reading.js";
import { userSecret } from "../../preview/secret.js";
import { servePreview } from "../../preview/server.js";
import { counted, note, print, resultColors, warn } from "../terminal.js";

async function publish(project: Project, folder: string): Promise<void> {
  const { snapshot } = await readProject(project);
  const { roots, examples, config, warnings } = snapshot;
  warnings.forEach((warning) => warn(warning));
  if (config?.problem) warn(`The config cannot run in a browser: ${config.problem}`);
  exportSite(folder, snapshot);

  const files = roots.reduce((sum, { files }) => sum + Object.keys(files).length, 0);
  print(
    `Wrote ${shown(folder)}. It publishes your templates, config and examples to anyone who can open it:`,
  );
  print(`  ${counted(files, "file")} of ${roots.map(({ label }) => label).join(", ")}`);
  print(`  ${counted(examples.length, "examples file")}`);
  for (const module of config?.modules.toReversed() ?? [])
    print(module.package === undefined ? `  ${module.path}` : `  the package ${module.package}`);
}

export async function run(
  roots: string[],
  flags: { config?: string; port?: number; poll?: boolean; export?: string },
): Promise<void> {
  const request = { roots, config: flags.config };
  const project = await loadProject(request);
  // Later on, a root that cannot be read is a warning in the page. At the start it is most likely a typo.
  for (const root of project.roots) walk(root);
  refuseOnlyPlainText(scan(project.roots, project.options, () => {}));
  if (flags.export !== undefined) return publish(project, flags.export);
  const address = { port: flags.port, secret: userSecret(warn) };
  const url = await servePreview(project, { ...request, poll: flags.poll }, address);
  print(`Preview: ${resultColors.cyan(url)}`);
  note("Press Ctrl+C to stop.");
}
