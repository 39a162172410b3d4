// Each feature beside nunjucks and the JavaScript that an app would write for it. Both sides give the same result.
//
// A feature makes a pair of functions from the inputs to that result: promptree's, and then the peer's.

import { createHash } from "node:crypto";
import nunjucks from "nunjucks";
import { z } from "zod";
import { createPrompts } from "../../../pkg/index.js";
import { toAnthropic } from "../../../pkg/providers.js";
import { createText } from "./text.js";

const listing = (row) => `Orders of {{ customer }}:\n{% for order in orders %}- ${row}\n{% endfor %}Reply.`;
const ROW = "{{ order.id }}: {{ order.note }}";
const ORDERS = listing(ROW);
const ZONE = "Europe/Berlin";

export function inputsOf(rows) {
  const text = createText("ascii");
  return {
    customer: text.words(2),
    orders: text.list(rows, (index) => ({
      id: 1000 + index,
      note: text.sentence(),
      placed: new Date(Date.UTC(2027, 0, text.number(1, 365), text.number(0, 23))),
    })),
  };
}

function peer(source, filters = {}) {
  const environment = new nunjucks.Environment(null, { autoescape: false });
  for (const [name, filter] of Object.entries(filters)) environment.addFilter(name, filter);
  const template = nunjucks.compile(source, environment, undefined, true);
  return (inputs) => template.render(inputs);
}

function own(source, options) {
  const prompts = createPrompts({ "t.jinja": source }, options);
  return (inputs) => prompts.render("t", inputs);
}

const Orders = z.object({
  customer: z.string(),
  orders: z.array(z.object({ id: z.int(), note: z.string() })),
});

function parsingPeer() {
  const render = peer(ORDERS);
  return (inputs) => render(Orders.parse(inputs));
}

const DECLARATIONS = "{ customer: string, orders: { items: { properties: { id: integer, note: string } } } }";

export const FEATURES = {
  "none, for comparison": () => [own(ORDERS), peer(ORDERS)],

  "a filter of your own": () => {
    const [source, filters] = [
      listing("{{ order.id }}: {{ order.note | quoted }}"),
      { quoted: (text) => `"${text}"` },
    ];
    return [own(source, { filters }), peer(source, filters)];
  },

  "declarations, beside Zod": () => [own(`---\ninputs: ${DECLARATIONS}\n---\n${ORDERS}`), parsingPeer()],

  "a Zod schema": () => [own(`---\ninputs: Orders\n---\n${ORDERS}`, { schemas: { Orders } }), parsingPeer()],

  "`date`, beside `toISOString`": () => {
    const source = listing(`${ROW} {{ order.placed | date }}`);
    return [own(source), peer(source, { date: (date) => date.toISOString().slice(0, 10) })];
  },

  "`date` in a zone, beside `Intl`": () => {
    const { format } = new Intl.DateTimeFormat("sv", { timeZone: ZONE });
    const source = listing(`${ROW} {{ order.placed | date(timezone="${ZONE}") }}`);
    return [own(source), peer(source, { date: (date) => format(date) })];
  },

  "a variant": () => {
    const prompts = createPrompts({ "t.jinja": "Plain.", "t+fr.jinja": ORDERS });
    const [variants, byVariant] = [["acme", "fr"], new Map([["fr", peer(ORDERS)]])];
    return [
      (inputs) => prompts.render("t", inputs, { variants }),
      (inputs) => byVariant.get(variants.find((variant) => byVariant.has(variant)))(inputs),
    ];
  },

  "a tenant's override": () => {
    const tenant = createPrompts({ "t.jinja": "Plain." }).with({ t: ORDERS });
    return [(inputs) => tenant.render("t", inputs), peer(ORDERS)];
  },

  "`onRender` with the hash": () => {
    const [log, render] = [new Map(), peer(ORDERS)];
    const onRender = ({ name, hash }) => log.set(name, hash);
    const hash = createHash("sha1").update(ORDERS).digest("hex");
    return [own(ORDERS, { onRender }), (inputs) => (onRender({ name: "t", hash }), render(inputs))];
  },

  "a request for Anthropic": () => {
    const system = "You help {{ customer }}.";
    const prompts = createPrompts({ "t.jinja": ORDERS, "t.system_prompt.jinja": system });
    const [renderSystem, render] = [peer(system), peer(ORDERS)];
    return [
      (inputs) => toAnthropic(prompts.renderMessages("t", inputs)),
      (inputs) => ({
        system: renderSystem(inputs),
        messages: [{ role: "user", content: render(inputs) }],
      }),
    ];
  },
};
