// Creating, renaming and deleting files. Each throws, having changed nothing, if it cannot be done whole.

import type { RawText } from "../../pkg-template/preview/file-changes.js";
import { editable } from "../../pkg-template/preview/line-endings.js";
import type { FileChange } from "../../pkg-template/preview/snapshot.js";
import type { FileRef } from "../../pkg-template/tools/types.js";
import { fileOf, keyOf, withTexts, type FileKey } from "../files.js";
import { counted } from "../wording.js";
import { Renderer } from "../worker/client.js";
import type { Edits, Moves, Relinked } from "../worker/protocol.js";
import { exampleKey, exampleOf, setDraft, type DraftKind } from "./drafts.js";
import { inTurn, readAfterWrite } from "./project.js";
import { editsOf } from "./rendering.js";
import { notify, set, state, type Draft, type State } from "./store.js";
import { unsavedFiles } from "./unsaved.js";

function savedText(key: FileKey): string | null {
  const examples = state.snapshot.examples.find((file) => keyOf(file) === key);
  return examples ? editable(examples.text) : (state.saved.get(key) ?? null);
}

/** `onChanged` runs before the files are read again, so that no draft is ever seen without its file. */
async function change(changes: FileChange[], onChanged?: () => void): Promise<RawText[]> {
  try {
    const before = await state.source.changeFiles!({
      project: state.snapshot.id,
      changes,
      unsaved: unsavedFiles(state),
    });
    onChanged?.();
    return before;
  } finally {
    await readAfterWrite();
  }
}

/** @param name The prompt that the new file makes, if it makes one. */
export function createFile(file: FileRef, text: string, name?: string): Promise<void> {
  return inTurn(async () => {
    await change([{ ...file, text, base: null }]);
    set({ file: keyOf(file), pane: "editor", ...(name !== undefined && { name, label: undefined }) });
    notify(`Created ${file.path}`);
  });
}

/** The saved texts and the drafts are updated apart, so that a rename saves no edit and loses none. */
async function relinkBoth(moves: Moves): Promise<{ saved: Relinked; edited: Relinked }> {
  const renderer = new Renderer();
  const shared = state.snapshot.roots.flatMap(({ shared }, root) => (shared ? root : []));
  const empty = state.snapshot.roots.map(() => ({}));
  const relink = (edits: Edits) =>
    renderer.call("relink", withTexts(empty, [...state.saved, ...edits]), moves, shared);
  try {
    await renderer.open(state.snapshot);
    const saved = await relink(new Map());
    return { saved, edited: state.drafts.size > 0 ? await relink(editsOf(state)) : saved };
  } finally {
    renderer.end();
  }
}

function moveInputDrafts(from: string, to: string): void {
  for (const [key, draft] of state.inputDrafts) {
    const { name, label } = exampleOf(key);
    if (name !== from) continue;
    setDraft("inputDrafts", exampleKey(to, label), draft);
    setDraft("inputDrafts", key, undefined);
  }
}

/** @param prompt The name that changes with the files, if one does. */
export function renameFiles(moves: Moves, prompt?: { from: string; to: string }): Promise<void> {
  const movedTo = (key: FileKey) => keyOf({ ...fileOf(key), path: moves.get(key) ?? fileOf(key).path });
  return inTurn(async () => {
    const inTheWay = [...moves.keys()].map(movedTo).find((key) => state.drafts.has(key));
    if (inTheWay) throw new Error(`${fileOf(inTheWay).path} has unsaved edits`);
    const { saved, edited } = await relinkBoth(moves);
    const changes = [...new Set([...moves.keys(), ...saved.texts.keys()])].flatMap((key): FileChange[] => {
      const [file, base] = [fileOf(key), savedText(key)];
      if (base === null) return [];
      const text = saved.texts.get(key) ?? base;
      if (!moves.has(key)) return [{ ...file, base, text }];
      return [
        { ...fileOf(movedTo(key)), from: file.path, base: null, text },
        { ...file, base, text: null },
      ];
    });
    await change(changes, () => {
      for (const [key, draft] of state.drafts) {
        // A draft that is in conflict with the disk stays so.
        const base = draft.base === savedText(key) ? (saved.texts.get(key) ?? draft.base) : draft.base;
        setDraft("drafts", movedTo(key), { ...draft, base, text: edited.texts.get(key) ?? draft.text });
        if (moves.has(key)) setDraft("drafts", key, undefined);
      }
      if (prompt) moveInputDrafts(prompt.from, prompt.to);
    });
    const sentences = [
      `Renamed ${counted(moves.size, "file")}.`,
      saved.texts.size > 0 && `Updated the includes in ${counted(saved.texts.size, "file")}.`,
      prompt && `Code that asks for “${prompt.from}” must now ask for “${prompt.to}”.`,
    ];
    set({
      file: state.file && movedTo(state.file),
      name: prompt && state.name === prompt.from ? prompt.to : state.name,
      report: { text: sentences.filter(Boolean).join(" "), leftOver: edited.leftOver },
    });
  });
}

/** The unsaved edits to these files, and to the inputs of the prompts that have no other file. */
export function draftsLostWith(
  { drafts, inputDrafts, outline }: State,
  keys: readonly FileKey[],
): [DraftKind, string, Draft][] {
  function isLost(name: string): boolean {
    const files = [...(outline?.files ?? [])].filter(([, { prompt }]) => prompt === name);
    return files.length > 0 && files.every(([key]) => keys.includes(key));
  }
  const lost: [DraftKind, string, Draft][] = [];
  for (const [key, draft] of drafts) if (keys.includes(key)) lost.push(["drafts", key, draft]);
  for (const [key, draft] of inputDrafts)
    if (isLost(exampleOf(key).name)) lost.push(["inputDrafts", key, draft]);
  return lost;
}

export function deleteFiles(files: readonly FileRef[]): Promise<void> {
  return inTurn(async () => {
    const { file, name, label } = state;
    const keys = files.map(keyOf);
    const drafts = draftsLostWith(state, keys);
    const changes = keys
      .map((key) => ({ ...fileOf(key), base: savedText(key), text: null }))
      .filter(({ base }) => base !== null);
    const before = await change(changes, () => {
      for (const [kind, key] of drafts) setDraft(kind, key, undefined);
    });
    const paths = files.map(({ path }) => path).join(", ");
    const undo = () =>
      inTurn(async () => {
        await change(
          changes.map(({ root, path }, index) => ({
            root,
            path,
            base: null,
            text: before[index]!,
            restores: true,
          })),
        );
        for (const [kind, key, draft] of drafts) setDraft(kind, key, draft);
        set({ file, name, label, report: undefined });
        notify(`Restored ${paths}`);
      });
    const promptRemains = [...(state.outline?.files ?? [])].some(
      ([key, { prompt, variant }]) => prompt === name && variant === undefined && !keys.includes(key),
    );
    // The outline still lists the deleted files. Clearing it keeps one of them from being selected.
    set({
      outline: undefined,
      file: undefined,
      ...(!promptRemains && { name: undefined, label: undefined }),
      report: { text: `Deleted ${paths}.`, undo },
    });
  });
}
