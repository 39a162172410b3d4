// What `tsc` spends on 1,000 prompts and 1,000 calls: node tests/bench/types.js [OTHER]
// OTHER is the folder of another build of promptree, such as a release, to compare with.

import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectRoot } from "../../scripts/run.js";
import { temporaryFolder, write } from "../support/folders.js";
import { bundle, compile } from "../types/compiler.js";
import { figure, print, printTable } from "./markdown.js";
import { interleave } from "./sampling.js";

const PROMPTS = 1000;
const ROUNDS = 3;
const CALLS = ["render", "renderSystem", "renderMessages"];

const prompt = (index) => `---
model: model-${index % 7}
temperature: 0.${index % 10}
---
${index % 20 === 0 ? "{% history turns %}" : ""}
{{ question${index} }} from {{ customer.name }}, who owes {{ total | money }}.{% if note %} {{ note }}{% endif %}
{% for row in rows %}{{ row.id }}{% endfor %}
`;

function call(index) {
  const turns = index % 20 === 0 ? ", turns: []" : "";
  const inputs = `{ question${index}: "a", customer: { name: "b" }, total: 1, rows: [{ id: 1 }], company: "c"${turns} }`;
  return `prompts.${CALLS[index % CALLS.length]}("team_${index % 30}/task_${index}", ${inputs});`;
}

function project(promptree) {
  const cwd = temporaryFolder();
  const indexes = Array.from({ length: PROMPTS }, (_, index) => index);
  write(cwd, {
    "package.json": '{ "type": "module" }',
    "promptree.config.js": "export default { filters: { money: (/** @type {number} */ total) => total } };",
    "tsconfig.json": '{ "compilerOptions": { "allowJs": true } }',
    "prompts/_default.system_prompt.jinja": "You work for {{ company }}.",
    ...Object.fromEntries(
      indexes.map((index) => [`prompts/team_${index % 30}/task_${index}.prompt.jinja`, prompt(index)]),
    ),
    "calls.ts": ['import { prompts } from "./prompts.gen.js";', ...indexes.map(call)].join("\n"),
    "cpu.cjs": `process.on("exit", () => {
      const { user, system } = process.cpuUsage();
      require("node:fs").writeSync(1, "CPU: " + Math.round((user + system) / 1000));
    });`,
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(promptree, join(cwd, "node_modules/promptree"), "junction");
  bundle(cwd, "--out", "prompts.gen.ts");
  return cwd;
}

const builds = [projectRoot, ...process.argv.slice(2).map((folder) => resolve(folder))];
const projects = builds.map(project);
const instantiations = new Map();

// The compiler's CPU time, unlike its own clock, hardly depends on what else the machine is doing.
process.env.NODE_OPTIONS = "--require ./cpu.cjs";
const times = await interleave(projects, ROUNDS, async (cwd) => {
  const flags = ["--noEmit", "--extendedDiagnostics", "--ignoreConfig", "--allowJs"];
  const { errors, stdout } = compile(cwd, ...flags, "calls.ts");
  if (errors.length > 0) throw new Error(errors[0].message);
  instantiations.set(cwd, stdout.match(/^Instantiations: +(\d+)/m)[1]);
  return Number(stdout.match(/^CPU: (\d+)/m)[1]);
});

print(`## tsc on ${PROMPTS} prompts and ${PROMPTS} calls`);
printTable(
  ["Build", "CPU ms", "Instantiations", "This build's time over it (goal: 1.25 at most)"],
  builds.map((build, index) => [
    index === 0 ? "this one" : build,
    figure(times[index]),
    instantiations.get(projects[index]),
    (times[0] / times[index]).toFixed(2),
  ]),
);
