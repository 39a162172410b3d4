// The prompts that are rendered warm. Each is a function of a source of text, and returns:
//
// - `templates`, as `sourcesFor` takes them, of which the first is rendered;
// - `inputs()` or `instance()`, which makes new inputs at each call;
// - `call`, the adapter's method, unless that is `render`;
// - `cannot`, the engines that cannot express it, each with the reason.

import { agent } from "./agent.js";
import { chatTemplate } from "./chat-template.js";
import { chat } from "./chat.js";
import { classifier } from "./classifier.js";
import { declared } from "./declared.js";
import { filterHeavy } from "./filter-heavy.js";
import { getters, instance } from "./instances.js";
import { longDocument } from "./long-document.js";
import { macros } from "./macros.js";
import { manyPartials } from "./many-partials.js";
import { messages } from "./messages.js";
import { retrieval } from "./retrieval.js";
import { small } from "./small.js";
import { system } from "./system.js";
import { createText } from "./text.js";
import { tojson } from "./tojson.js";
import { transcript } from "./transcript.js";

export const CORE_CASES = { small, agent, retrieval, "long-document": longDocument, chat };

export const CASES = {
  ...CORE_CASES,
  "filter-heavy": filterHeavy,
  tojson,
  "many-partials": manyPartials,
  macros,
  "chat-template": chatTemplate,
  system,
  messages,
  instance,
  getters,
  classifier,
  transcript,
  declared,
};

export const createCase = (name, language) => CASES[name](createText(language));
