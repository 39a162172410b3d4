// The wasm's imports. src/bridge/host.rs declares them, and src/host/mod.rs says what each does.

import type { CacheMark, HistoryMessage, MediaPart, Message, Part } from "../messages.js";
import { call, rootOf } from "./call.js";
import { plainJson } from "./json.js";
import * as objects from "./objects.js";
import { QUERIES } from "./queries.js";
import * as strings from "./strings.js";
import { THROWN, describe } from "./values.js";

const ROLES = ["system", "user", "assistant"] as const;
/** No mark, and then each `Lifetime` of src/syntax/message_tags.rs. */
const CACHE_MARKS: readonly CacheMark[] = [{}, { cache: true }, { cache: true, cacheTtl: "1h" }];

/**
 * Every import that runs the caller's code ends here. That code may have rendered, and trapped the
 * instance; then its frames further up must not go on. No other exception may cross them, since
 * each would leak wasm stack.
 */
function answer(description: number): number {
  if (call.heap.broken) throw new Error("a nested render ended the renderer");
  return description;
}

function threw(thrown: unknown, into: number): number {
  call.rows[into] = thrown;
  return answer(THROWN);
}

function addPart(part: Part, cache: number): void {
  (call.messages!.at(-1) as Message).content.push(Object.assign(part, CACHE_MARKS[cache]));
}

export const host = {
  source: (root: number, path: string): string => rootOf(call.contents, root)!.get(path)!,
  compose: (text: string): string => text.normalize("NFC"),
  keep: (number: number, pointer: number, length: number): void =>
    void (call.kept.strings[number] = strings.decode(pointer, length)),
  recallSubject: (): number => call.kept.names.get(call.rows[0]) ?? -1,
  rememberSubject: (number: number): void => void call.kept.names.set(call.rows[0], number),

  // The next six each have their own `try`, since a shared one would cost a closure per value.
  field(of: number, name: number, into: number): number {
    const { rows, kept } = call;
    const object = rows[of] as object;
    try {
      return answer(describe(rows, into, objects.fieldOf(object, kept.strings[name]!), object));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  entry(of: number, key: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, objects.entryOf(rows[of] as object, rows[key]), rows[of]));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  item(array: number, index: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, (rows[array] as unknown[])[index]));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  ask(of: number, query: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, QUERIES[query]!(rows[of] as never)));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  call(callee: number, parameters: number, into: number): number {
    const { rows } = call;
    try {
      const result = Reflect.apply(
        rows[callee] as () => unknown,
        rows[callee + 1],
        rows[parameters] as unknown[],
      );
      return answer(describe(rows, into, result));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  json(of: number, indent: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, plainJson(rows[of], indent)));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  equals: strings.equals,
  find: strings.find,
  countCharacters: strings.countCharacters,
  skipCharacters: strings.skipCharacters,
  same: (left: number, right: number): boolean => call.rows[left] === call.rows[right],
  number: (row: number): unknown => call.rows[row],
  load: (row: number): unknown => call.rows[row],
  bigInt: BigInt,
  codeUnit: (id: number, index: number): number => strings.stringOf(id).charCodeAt(index),
  encode: strings.encode,

  store(value: unknown, into: number): void {
    call.rows[into] = value;
  },

  storeText(pointer: number, length: number, into: number): void {
    call.rows[into] = strings.decode(pointer, length);
  },

  join(pointer: number, count: number, into: number): void {
    call.rows[into] = strings.joined(pointer, count);
  },

  report(name: string, hash: string): void {
    call.report = { name, hash, variants: [] };
  },

  reportVariant(variant: string): void {
    call.report!.variants.push(variant);
  },

  reportTokens(tokens: number): void {
    Object.assign(call.report!, { tokens: tokens >>> 0, dropped: [] });
  },

  reportDropped(file: string, line: number, tokens: number): void {
    call.report!.dropped!.push({ file, line, tokens: tokens >>> 0 });
  },

  addMessage(role: number): void {
    call.messages!.push({ role: ROLES[role]!, content: [] });
  },

  addText(pointer: number, count: number, cache: number): void {
    addPart({ type: "text", text: strings.joined(pointer, count) }, cache);
  },

  addMedia(source: number, isBytes: number, mediaType: number, cache: number): void {
    const part: MediaPart = { type: "media", url: call.rows[source] as string };
    if (mediaType >= 0) part.mediaType = call.rows[mediaType] as string;
    // A comma would end the type early, and turn the rest of it into data.
    if (isBytes) part.url = `data:${part.mediaType!.replaceAll(",", "%2C")};base64,${part.url}`;
    addPart(part, cache);
  },

  addTurn(role: number, raw: number, cache: number): void {
    const turn: HistoryMessage = { role: call.rows[role] as string, raw: call.rows[raw] };
    call.messages!.push(Object.assign(turn, CACHE_MARKS[cache]));
  },
};
