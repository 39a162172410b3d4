/** Eight schemas as compact JSON, and an account with twenty orders as indented JSON. */
export function tojson(text) {
  const prompt = (tools, account) => `You can call these tools:
{{ ${tools} }}

This is the customer's account:
{{ ${account} }}

${text.instruction}`;

  // minijinja-js escapes these for HTML in JSON, and has no setting against it.
  const words = (count) => text.words(count).replace(/['&]/g, "");

  return {
    templates: {
      "account.prompt.jinja": {
        jinja: prompt("tools | tojson", "account | tojson(2)"),
        nunjucks: prompt("tools | dump", "account | dump(2)"),
        "@huggingface/jinja": prompt('tools | tojson(separators=(",", ":"))', "account | tojson(indent=2)"),
        handlebars: prompt("stringify tools", "stringify account indent=2"),
        liquid: prompt("tools | json", "account | json: 2"),
      },
    },
    // The keys are in alphabetical order, because minijinja-js sorts them.
    inputs: () => ({
      tools: text.list(8, (index) => ({
        description: words(14),
        name: `tool_${index}`,
        parameters: {
          properties: {
            limit: { description: words(5), maximum: 100, type: "integer" },
            query: { description: words(8), type: "string" },
          },
          required: ["query"],
          type: "object",
        },
      })),
      account: {
        name: words(2),
        orders: text.list(20, () => ({
          id: text.number(10_000, 99_999),
          items: text.list(2, () => words(3)),
          note: words(8),
          paid: text.pick([true, false]),
          total: text.number(5, 500) + 0.25,
        })),
      },
    }),
  };
}
