// The class of a new prompt.

import { UsageError } from "../exit.js";
import { INPUTS, instructions, wordsOf, type Scaffold } from "./templates.js";

function classNameOf(name: string): string {
  const joined = wordsOf(name)
    .map((word) => word.replace(/^./u, (first) => first.toUpperCase()))
    .join("");
  return /^\p{L}/u.test(joined) ? joined : `Prompt${joined}`;
}

/** The methods that stand in for templates, each with the expression that it returns. */
function builders(scaffold: Scaffold): [method: string, result: string][] {
  const told = instructions(scaffold).join("\n");
  const field = `this.${INPUTS[scaffold.kind].input}`;
  if (scaffold.kind === "task") return [["buildPrompt", `${JSON.stringify(`${told}\n\n`)} + ${field}`]];
  return [
    ["buildSystemPrompt", JSON.stringify(told)],
    ["buildPrompt", field],
  ];
}

/** The source of a module, in the language of `file`. */
export function classSource(scaffold: Scaffold, file: string, hasTemplates: boolean): string {
  if (!/\.(m?[jt]s|[jt]sx)$/.test(file)) throw new UsageError("The file for --class must end in .ts or .js");
  const typed = (type: string): string => (/\.m?tsx?$/.test(file) ? `: ${type}` : "");
  const fields = [{ name: INPUTS[scaffold.kind].input, type: "string", fallback: '""' }];
  if (scaffold.kind === "conversation" && hasTemplates)
    fields.push({ name: "turns", type: "object[]", fallback: "[]" });

  const parameters = fields.map(({ name, type, fallback }) => `${name}${typed(type)} = ${fallback}`);
  const members = [
    [`static promptName = ${JSON.stringify(scaffold.name)};`],
    fields.map(({ name, type }) => `${name}${typed(type)};`),
    [
      `constructor(${parameters.join(", ")}) {`,
      ...fields.map(({ name }) => `  this.${name} = ${name};`),
      "}",
    ],
    ...(hasTemplates ? [] : builders(scaffold)).map(([method, result]) => [
      `${method}()${typed("string")} {`,
      `  return ${result};`,
      "}",
    ]),
  ];
  const body = members.map((lines) => lines.map((line) => `  ${line}\n`).join("")).join("\n");
  return `export class ${classNameOf(scaffold.name)} {\n${body}}\n`;
}
