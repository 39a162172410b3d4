// Renders a template with promptree and with Python, to results of the form that record.py describes.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PromptTemplateError, createPrompts } from "../../pkg/index.js";
import { conda, toolCache } from "../../scripts/install.js";
import { output, run } from "../../scripts/run.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const inputs = JSON.parse(readFileSync(here("inputs.json"), "utf8"));
const settings = JSON.parse(readFileSync(here("settings.json"), "utf8"));

function render(template, jinja2) {
  const tree = typeof template === "string" ? { "main.j2": template } : template;
  try {
    return createPrompts(tree, { jinja2 }).render("main.j2", inputs);
  } catch (error) {
    if (error.constructor !== PromptTemplateError) throw error;
    return null;
  }
}

/** `names` chooses among the settings, and starts with `default`. */
export function withPromptree(template, names = Object.keys(settings)) {
  const texts = names.map((name) => [name, render(template, settings[name])]);
  const [[, usual]] = texts;
  const others = texts.filter(([, text]) => text !== usual);
  return others.length > 0 ? { default: usual, ...Object.fromEntries(others) } : usual;
}

/** A Python with Jinja2, which is installed into the tool cache on first use. */
function python() {
  const folder = join(toolCache, "jinja2-3.1.6");
  const program = join(folder, "bin/python");
  if (!existsSync(join(folder, "bin/pip"))) {
    const hasVenv = output("python3", ["-c", "import ensurepip"]) !== undefined;
    run(hasVenv ? "python3" : join(conda("python", ["python=3.11"]), "python"), ["-m", "venv", folder]);
  }
  if (output(program, ["-c", "import jinja2"]) === undefined) {
    run(program, ["-m", "pip", "install", "--quiet", "jinja2==3.1.6", "markupsafe==3.0.4"]);
  }
  return program;
}

export function withPython(templates, names = Object.keys(settings)) {
  const options = { input: JSON.stringify(templates), encoding: "utf8", maxBuffer: Infinity };
  return JSON.parse(execFileSync(python(), [here("record.py"), "--stdin", ...names], options));
}
