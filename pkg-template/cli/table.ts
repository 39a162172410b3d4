import { widthOf } from "./terminal.js";

/** Lines in which the cells stand in columns. A column that is empty throughout takes no room. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))));
  }
  const padded = (cell: string, column: number): string =>
    widths[column] === 0 ? "" : cell + " ".repeat(widths[column]! - widthOf(cell) + 2);
  return rows.map((row) => row.map(padded).join("").trimEnd());
}
