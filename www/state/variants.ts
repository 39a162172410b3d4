// The variants that the output is rendered under, the one that wins first.

import type { FileRef } from "../../pkg-template/tools/types.js";
import { keyOf, plainPathOf, type FileKey } from "../files.js";
import type { Outline, OutlinedFile } from "../worker/protocol.js";
import { set, state, type State } from "./store.js";

/** A key that a plain file shares with its variants, and with its counterparts in other roots. */
function placeOf(file: OutlinedFile): string {
  return `${file.kind} ${file.name ?? plainPathOf(file)}`;
}

/** The files that another choice of variants could use in place of this one. */
export function alternativesTo(file: FileRef, outline: Outline | undefined): OutlinedFile[] {
  const own = outline?.files.get(keyOf(file));
  if (!outline || !own) return [];
  const place = placeOf(own);
  return [...outline.files.values()].filter((it) => it.variant !== own.variant && placeOf(it) === place);
}

/** The chosen variants, changed as little as it takes for none to hide this file. */
export function variantsShowing(key: FileKey, { outline, variants }: State): readonly string[] {
  const file = outline?.files.get(key);
  if (!file) return variants;
  const rivals = alternativesTo(file, outline).map(({ variant }) => variant);
  const { variant } = file;
  if (variant === undefined) return variants.filter((it) => !rivals.includes(it));
  const isWinning = variants.find((it) => it === variant || rivals.includes(it)) === variant;
  return isWinning ? variants : [variant, ...variants.filter((it) => it !== variant)];
}

/** A variant that is added comes after those that are chosen. */
export function toggleVariant(variant: string): void {
  const { variants } = state;
  set({
    variants: variants.includes(variant) ? variants.filter((it) => it !== variant) : [...variants, variant],
  });
}
