// Apps hide fields in a Mongoose document's `toJSON`, which that of a part would still show.

import { call } from "./call.js";

interface Part {
  toJSON(): unknown;
  /** A nested path shares this state with its document. */
  $__: { getters: Record<string, unknown>; [symbol: symbol]: Part };
  $__isNested?: true;
  $isDocumentArrayElement?: true;
  $isSingleNested?: true;
  $parent(): Part | undefined;
  $__pathRelativeToParent(path: null, skipIndex: boolean): string | null;
  parentArray(): readonly Part[];
  __index: number;
  _id?: unknown;
}

export function isPartOfDocument(object: object): object is Part {
  if (!Object.hasOwn(object, "$__")) return false;
  const { $__isNested, $isSingleNested, $isDocumentArrayElement } = object as Part;
  return Boolean($__isNested || $isSingleNested || $isDocumentArrayElement);
}

/** What the whole document's `toJSON` shows of a part. */
export function shownByDocument(part: Part): unknown {
  const [parent, path] = placeOf(part);
  const shown = parent && path?.split(".").reduce((json, key) => Object(json)[key], jsonOfParent(parent));
  if (Array.isArray(shown) && part.$isDocumentArrayElement && !part.$__isNested) return itemIn(shown, part);
  // A part that is hidden whole was asked for by name, as `user.passwordHash` can be.
  return typeof shown === "object" && shown !== null ? shown : part.toJSON();
}

function placeOf(part: Part): [parent: Part | undefined, path: string | null | undefined] {
  if (!part.$__isNested) return [part.$parent(), part.$__pathRelativeToParent(null, true)];
  const state = part.$__;
  const scope = Object.getOwnPropertySymbols(state).find((key) => key.description?.endsWith("#scope"));
  return [scope && state[scope], Object.keys(state.getters).find((path) => state.getters[path] === part)];
}

/** Made once in a call, or a loop over a document's parts would take quadratic time. */
function jsonOfParent(parent: Part): unknown {
  const known = (call.documents ??= new Map());
  if (!known.has(parent))
    known.set(parent, isPartOfDocument(parent) ? shownByDocument(parent) : (parent as Part).toJSON());
  return known.get(parent);
}

/** Finds an item by id before position, since `toJSON` may have sorted or shortened the list. */
function itemIn(shown: readonly unknown[], part: Part): unknown {
  const idOf = (item: unknown): unknown => Object(item)._id ?? Object(item).id;
  const isIt = (item: unknown): boolean => String(idOf(item)) === String(part._id);
  const inPlace = shown.length === part.parentArray().length ? shown[part.__index] : undefined;
  const hasIds = part._id !== undefined && idOf(shown[0]) !== undefined;
  const item = hasIds && !isIt(inPlace) ? shown.find(isIt) : inPlace;
  if (item === undefined) throw new Error("its document's `toJSON` leaves this item out; print its fields");
  return item;
}
