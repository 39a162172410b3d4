const threeDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const figure = (value) => threeDigits.format(value);

export const times = (ratio) => `${figure(ratio)}x`;

/** A peer's figure, with how many times promptree's it is. */
export const beside = (value, ours) => `${figure(value)} (${times(value / ours)})`;

/** One engine's cell, from the figures of all by their names. */
export const cell = (figures, engine) =>
  engine === "promptree" ? figure(figures.promptree) : beside(figures[engine], figures.promptree);

/** Prints headings and paragraphs. */
export function print(...blocks) {
  for (const block of blocks) console.log(`${block}\n`);
}

/** Prints a table, padded so that it reads well in a terminal too. */
export function printTable(header, rows) {
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...rows].map((row) => row[column].length)),
  );
  const line = (cells) => `| ${cells.map((text, column) => text.padEnd(widths[column])).join(" | ")} |`;
  print([header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n"));
}
