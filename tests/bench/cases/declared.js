import { retrieval } from "./retrieval.js";

const HEADER = `---
inputs:
  question: string
  documents:
    type: array
    items:
      type: object
      properties:
        title: string
        content: string
        score: number
        source: { type: object, properties: { url: string } }
---
`;

/** `retrieval` with nested declarations. promptree validates every document, and the others validate nothing. */
export function declared(text) {
  const { templates, inputs } = retrieval(text);
  const [[path, spellings]] = Object.entries(templates);
  return { templates: { [path]: { ...spellings, promptree: HEADER + spellings.jinja } }, inputs };
}
