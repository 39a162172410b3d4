// `render`, `renderSystem` and `renderMessages`, and what they tell `onRender`.

import type { Call } from "./engine/call.js";
import type { Exports } from "./engine/instance.js";
import type { Library, Work } from "./engine/library.js";
import { describeArgument } from "./engine/values.js";
import type { RenderFacts, RenderReport, RenderResult } from "./messages.js";
import type { Options } from "./types.js";

type RenderCall<T> = (prompt: unknown, inputs?: unknown, options?: unknown, list?: unknown) => T;

/** A library, or overrides over one. */
export type Renderer = Pick<Library, "run" | "contents">;

interface RenderCalls {
  render: RenderCall<string>;
  renderSystem: RenderCall<string>;
  renderMessages: RenderCall<RenderResult<unknown>>;
}

function renderText(wasm: Exports, id: number, { rows }: Call, system = false): string {
  const subject = describeArgument(rows, 0);
  if (!wasm.render(id, subject, describeArgument(rows, 1), describeArgument(rows, 3), system)) throw rows[2];
  return rows[0] as string;
}

function renderSystem(wasm: Exports, id: number, call: Call): string {
  return renderText(wasm, id, call, true);
}

function renderMessages(wasm: Exports, id: number, call: Call): RenderResult<unknown> {
  const { rows } = call;
  const messages = (call.messages = []);
  const subject = describeArgument(rows, 0);
  const meta = wasm.renderMessages(id, subject, describeArgument(rows, 1), describeArgument(rows, 3));
  return resultOf(messages, meta, call.report!);
}

/** What `renderMessages` returns. Only a call with a budget has `tokens` and `dropped`. */
export function resultOf<Messages, Meta>(
  messages: Messages,
  meta: Meta,
  { name, hash, tokens, dropped }: RenderReport,
): { messages: Messages; meta: Meta } & RenderFacts {
  const result = { messages, meta, name, hash };
  return dropped === undefined ? result : { ...result, tokens: tokens!, dropped };
}

/**
 * As the callback of `map` or `forEach`, a call gets an index and the list, and the index is not
 * meant as options.
 */
function optionsMeant(options: unknown, list: unknown): unknown {
  return list === undefined ? options : undefined;
}

function renderCall<T>(library: Renderer, work: Work<Exports, T>): RenderCall<T> {
  const { onRender } = library.contents.options as Options;
  if (onRender === undefined) {
    return (prompt, inputs, options, list) => library.run(work, prompt, inputs, optionsMeant(options, list));
  }
  const reporting: Work<Exports, [T, RenderReport]> = (wasm, id, call) => [
    work(wasm, id, call),
    call.report!,
  ];
  return (prompt, inputs, options, list) => {
    const [result, report] = library.run(reporting, prompt, inputs, optionsMeant(options, list));
    // This runs outside the wasm, so what it throws is not taken for a failure of the render.
    onRender(report);
    return result;
  };
}

export function renderCalls(library: Renderer): RenderCalls {
  return {
    render: renderCall(library, renderText),
    renderSystem: renderCall(library, renderSystem),
    renderMessages: renderCall(library, renderMessages),
  };
}
