import { treeOf } from "../cases/runaways.js";
import { createText } from "../cases/text.js";
import { flatCopy } from "./flat.js";

class Account {
  field = 1;
  url = new URL("https://example.com/accounts/1");
  get getter() {
    return this.field;
  }
  method() {
    return this.field;
  }
  toString() {
    return "account";
  }
}

/** How many words or items a subject has. */
const COUNTS = { short: 3, long: 20_000 };

const SUBJECTS = {
  text: (text, count) => flatCopy(text.words(count)),
  list: (text, count) => flatCopy(text.list(count, (index) => text.word() + index)),
  rows: (text, count) => text.list(count, (id) => ({ id, name: text.word() })),
  mapping: (text, count) => Object.fromEntries(text.list(count, (index) => [`key${index}`, text.word()])),
  number: () => 1234567.891,
  date: () => ({ at: new Date(0) }),
  instance: () => new Account(),
};

/** The seconds until the render fails, and the limit that stopped it or else the message. */
export async function refuse({ adapter, body, subject, size, language }) {
  const { load } = await import(adapter);
  const create = () => SUBJECTS[subject](createText(language), COUNTS[size]);
  const inputs = { v: create(), w: create(), echo: (value) => value };
  const render = load(treeOf(body), { countTokens: (text) => text.length >> 2 }).render("main");
  const start = performance.now();
  try {
    render(inputs);
    return { failure: "it rendered" };
  } catch ({ limit, message }) {
    return limit ? { seconds: (performance.now() - start) / 1000, limit } : { failure: message };
  }
}
