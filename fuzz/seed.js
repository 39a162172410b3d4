// Writes a starting corpus: the templates, headers, names and texts of the case suite.

import { mkdirSync, writeFileSync } from "node:fs";

import { loadCases } from "../tests/cases/load.js";

const LONGEST = 400;
const folder = new URL("corpus/render/", import.meta.url);

const stringsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
const texts = loadCases()
  .flatMap(({ template, tree, prompt, inputs }) => stringsIn([template, tree, prompt, inputs]))
  .flatMap((text) => [text, ...text.split("---\n")])
  .filter((text) => text.length <= LONGEST);

mkdirSync(folder, { recursive: true });
[...new Set(texts)].forEach((text, index) => writeFileSync(new URL(`case-${index}`, folder), text));
