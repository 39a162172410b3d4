// `accepted` compiles and renders. Each call in `refused` is a compile error.

import { defineConfig, type Prompts, type RenderedMessages } from "promptree";
import { prompts, type InputsOf, type PromptName } from "./prompts.gen.js";

interface Turn {
  role: "user" | "assistant";
  content: string;
}
class Company {
  toString(): string {
    return "Shop";
  }
}

export const run = <N extends PromptName>(name: N, inputs: InputsOf<N>) =>
  prompts.renderMessages(name, inputs);
const text = <N extends PromptName>(name: N, inputs: InputsOf<N>) => prompts.render(name, inputs);
const system = <N extends PromptName>(name: N, inputs: InputsOf<N>) => prompts.renderSystem(name, inputs);
const runAny = <N extends PromptName<"renderMessages">>(name: N, inputs: InputsOf<N>): RenderedMessages =>
  prompts.renderMessages(name, { ...inputs, requestedLanguageKey: "es" });
export const runRaw = <N extends PromptName>(name: N, inputs: InputsOf<N>) =>
  prompts.renderMessages<Turn, N>(name, inputs);
const modelOf = <N extends PromptName>(name: N, inputs: InputsOf<N>): string =>
  prompts.renderMessages(name, inputs).meta.model;

const support = { customer: { name: "Sam" }, question: "Why?", company: "Shop" };
const turns: Turn[] = [{ role: "user", content: "Hi" }];
const price = { order: { total: 3 }, currency: "EUR", note: "a", width: 2 } as const;
const nested = { docs: [{ title: "a" }], labels: ["b"], due: "2025-01-02" };
const people = { customer: { name: "Sam" }, staff: [{ id: 1 }] };
const vague: unknown = "Why?";

export function accepted(): void {
  const { meta } = run("support", support);
  meta satisfies { model: string; temperature: number; stop: string[]; thinking: { budget: number } };
  meta.team satisfies string;
  prompts.renderMessages("Hello").meta satisfies { model: string; retries: number };
  prompts.renderMessages<Turn>("chat", { turns, question: "a" }).meta.model satisfies string;
  (prompts as Prompts).renderMessages("hello").meta.anything satisfies unknown;
  text("support", support);
  system("Support", support);
  runAny("agent", { user: "Sam" });
  runRaw("chat", { turns, question: "a" });
  modelOf("hello", {});
  run("ticket", { subject: "a", tags: "b", company: "Shop" });

  prompts.render("support", { ...support, note: null, question: vague });
  prompts.render("support", { ...support, question: JSON.parse("1") });
  for (const company of [new Company(), new Date(0), 0, false, 1n, [1], { if: "a", then: "b" }, new Map()])
    prompts.renderSystem("support", { company });
  prompts.render("hello", { name: null });
  prompts.render("twice", { name: "Sam", other: null });
  prompts.render("tags", { tags: ["a", 1] });
  prompts.render("tags", { tags: { a: null } });
  prompts.render("tags", { tags: [vague] });
  prompts.render("tags", { tags: "abc" });

  prompts.renderMessages("chat", { turns, question: "a", thread: null });
  prompts.renderMessages<Turn>("chat", { turns, question: "a", thread: { older: turns } });

  prompts.render("price", { ...price, note: null, tip: null });
  prompts.render("price", { ...price, tip: 2 });
  prompts.render("loose", { a: null, b: "a", c: "b" });
  prompts.render("loose", { a: [], b: 1, c: "b" });

  prompts.render("nested", { ...nested, docs: [{ title: "a", rank: null, more: 1 }] });
  prompts.render("nested", { ...nested, due: new Date(0) });
  prompts.render("ticket", { subject: "a", tags: "b,c" });
  prompts.renderSystem("ticket", { company: "Shop" });
  prompts.render("event", { kind: "paid", amount: 1 });
  prompts.renderMessages("event", { kind: "left" });
  prompts.render("people", people);
}

export function refused(): void {
  // @ts-expect-error: no such name.
  run("suport", support);
  // @ts-expect-error: the system prompt needs `company`.
  run("support", { customer: { name: "Sam" }, question: "Why?" });
  // @ts-expect-error: no such input.
  text("support", { ...support, notes: "a" });
  // @ts-expect-error: no such key.
  run("support", support).meta.modle satisfies unknown;
  // @ts-expect-error: the prompt's `model` hides the system prompt's.
  prompts.renderMessages("support", support).meta.model satisfies number;
  // @ts-expect-error: with `Raw` written out, it may be any prompt's.
  prompts.renderMessages<Turn>("hello").meta.temperature satisfies number;

  // @ts-expect-error: null.
  prompts.renderSystem("support", { company: null });
  // @ts-expect-error: null, in a field.
  prompts.render("support", { ...support, customer: { name: null } });
  // @ts-expect-error: null, in a list.
  prompts.render("tags", { tags: ["a", null] });
  // @ts-expect-error: null, where only one of two prints has a guard.
  prompts.render("twice", { name: null, other: 1 });
  // @ts-expect-error: a function.
  prompts.renderSystem("support", { company: () => "Shop" });
  // @ts-expect-error: a Promise.
  prompts.renderSystem("support", { company: Promise.resolve("Shop") });

  // @ts-expect-error: no list.
  prompts.renderMessages("chat", { turns: 42, question: "a" });
  // @ts-expect-error: no list.
  prompts.renderMessages("chat", { turns: "Hi", question: "a" });
  // @ts-expect-error: no list of `Raw`.
  prompts.renderMessages<Turn>("chat", { turns: [{ role: "user" }], question: "a" });
  // @ts-expect-error: no list of `Raw`, in a field.
  prompts.renderMessages<Turn>("chat", { turns, question: "a", thread: { older: [1] } });

  // @ts-expect-error: the filter's subject.
  prompts.render("price", { ...price, order: { total: "3" } });
  // @ts-expect-error: the filter takes no null.
  prompts.render("price", { ...price, order: { total: null } });
  // @ts-expect-error: the filter's argument.
  prompts.render("price", { ...price, currency: "GBP" });
  // @ts-expect-error: the filter's keyword.
  prompts.render("price", { ...price, width: "2" });
  // @ts-expect-error: the filter's subject, behind a guard.
  prompts.render("price", { ...price, tip: "2" });
  // @ts-expect-error: neither overload.
  prompts.render("loose", { a: 1, b: true, c: "b" });

  // @ts-expect-error: a declared field.
  prompts.render("nested", { ...nested, docs: [{ title: 1 }] });
  // @ts-expect-error: a declared field that the template does not read.
  prompts.render("nested", { ...nested, docs: [{ title: "a", rank: "1" }] });
  // @ts-expect-error: a declared item.
  prompts.render("nested", { ...nested, labels: [1] });
  // @ts-expect-error: no date.
  prompts.render("nested", { ...nested, due: 2025 });

  // @ts-expect-error: Zod's output type.
  prompts.render("ticket", { subject: "a", tags: ["b"] });
  // @ts-expect-error: Zod's enum.
  prompts.render("ticket", { subject: "a", tags: "b", priority: "urgent" });
  // @ts-expect-error: the system prompt needs `company`.
  prompts.renderMessages("ticket", { subject: "a", tags: "b" });
  // @ts-expect-error: that member of the union needs `amount`.
  prompts.render("event", { kind: "paid" });
  // @ts-expect-error: Valibot's picklist.
  prompts.render("people", { ...people, customer: { name: "Sam", plan: "gold" } });
  // @ts-expect-error: `Customer` has no default, as `Tone` has.
  prompts.render("people", { staff: [] });
  // @ts-expect-error: no such input.
  prompts.render("ticket", { subject: "a", tags: "b", prioity: "low" });
  // @ts-expect-error: ArkType's number.
  prompts.render("people", { ...people, staff: [{ id: "1" }] });

  // @ts-expect-error: no such option.
  defineConfig({ filters: {}, filter: {} });
  // @ts-expect-error: no such limit.
  defineConfig({ limits: { step: 1 } });
  // @ts-expect-error: no function.
  defineConfig({ filters: { shout: "!" } });
}
