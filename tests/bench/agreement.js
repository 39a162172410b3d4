import { StepError } from "../../scripts/run.js";

/** Makes a check that every engine's outputs for a piece of work equal those of the first that did it. */
export function createAgreement() {
  const firsts = new Map();
  return (work, engine, outputs) => {
    if (!firsts.has(work)) firsts.set(work, { engine, outputs });
    const first = firsts.get(work);
    for (const [index, expected] of first.outputs.entries()) {
      const actual = outputs[index];
      if (actual === expected) continue;
      let offset = 0;
      while (actual[offset] === expected[offset]) offset++;
      const excerpt = (text) => JSON.stringify(text.slice(Math.max(0, offset - 40), offset + 40));
      throw new StepError(
        `The outputs for ${work} differ at character ${offset}\n` +
          `  ${first.engine}: ${excerpt(expected)}\n  ${engine}: ${excerpt(actual)}`,
      );
    }
  };
}
