// Documents and a long chat that are cut to a token budget.

const WORDS = (
  "the a of to and in for with your our order refund parcel carrier invoice warehouse delivery address payment " +
  "arrives ships within after before working days customer replacement damaged tracking number Zoë Müller 4821 " +
  "unfortunately subscription cancelled €19.99 (see policy) return label"
).split(" ");

export const SYSTEM = "Answer from the documents. If they do not hold the answer, say so.";

export const TEMPLATES = {
  "answer.system_prompt.jinja": SYSTEM,
  "answer.prompt.jinja": `{% priority 0.9 %}
{% history turns %}
{% endpriority %}
{% for doc in docs %}
{% priority doc.score %}
{{ doc.body }}
{% endpriority %}
{% endfor %}
{{ question }}`,
};

export const SIZES = {
  usual: { documents: 100, turns: 200, maxTokens: 8000 },
  small: { documents: 8, turns: 6, maxTokens: 1000 },
  large: { documents: 1000, turns: 2000, maxTokens: 100_000 },
  "nearly fits": { documents: 100, turns: 200, maxTokens: 24_000 },
};

/** The same inputs on every call. A tenth of the documents outrank the history. */
export function inputsOf({ documents, turns }) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const list = (length, item) => Array.from({ length }, (_, index) => item(index));
  const sentence = () => `${list(10, () => WORDS[Math.floor(random() * WORDS.length)]).join(" ")}.`;
  const prose = (most) => list(Math.ceil(random() * most), sentence).join(" ");
  return {
    docs: list(documents, () => ({ score: random(), body: prose(24) })),
    turns: list(turns, (index) => ({ role: index % 2 === 0 ? "user" : "assistant", content: prose(6) })),
    question: "Where is my refund?",
  };
}

/** The characters of all the text, before any is dropped. */
export function lengthOf({ docs, turns, question }) {
  return [SYSTEM, ...docs.map(({ body }) => body), ...turns.map(({ content }) => content), question].join("")
    .length;
}
