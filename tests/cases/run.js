// Runs the case suite in any JavaScript engine, so it imports nothing. README.md describes a case.

const ERROR_CLASSES = [
  "PromptLimitError",
  "PromptInputError",
  "PromptTemplateError",
  "PromptNotFoundError",
  "PromptError",
];
const ERROR_FIELDS = ["promptName", "tried", "templatePath", "line", "column", "includeChain", "limit"];

/**
 * @param api What `import * as api from "promptree"` gives.
 * @param cases What `loadCases()` gives, which is plain JSON.
 * @returns One `{ name, expected, actual }` of strings for each case that fails.
 */
export function runCases(api, cases) {
  return cases
    .map((testCase) => ({
      name: testCase.name,
      expected: canonical({ gives: testCase.gives, error: testCase.error }),
      actual: canonical(outcomeOf(api, testCase)),
    }))
    .filter(({ expected, actual }) => expected !== actual);
}

/** What a case really does: `{ gives }` or `{ error }`. */
export function outcomeOf(api, testCase) {
  const { template, tree = { "t.j2": template }, options, updates = [] } = testCase;
  const { call = "render", prompt = "t", inputs } = testCase;
  try {
    const prompts = api.createPrompts(tree, options);
    for (const changes of updates) {
      // Whatever this call leaves in a cache must not outlive the update.
      try {
        prompts[call](prompt, inputs);
      } catch (error) {
        if (!(error instanceof api.PromptError)) throw error;
      }
      prompts.update(changes);
    }
    const result = prompts[call](prompt, inputs);
    return { gives: call === "renderMessages" ? { messages: result.messages, meta: result.meta } : result };
  } catch (error) {
    return { error: describe(api, error) };
  }
}

function describe(api, error) {
  const errorClass = ERROR_CLASSES.find((name) => error instanceof api[name]);
  if (errorClass === undefined || error.name !== errorClass) return { unexpected: String(error) };
  // JavaScriptCore gives every error a `line` and a `column` in the script. Only a template's error replaces them.
  const inScript = "templatePath" in error ? [] : ["line", "column"];
  const fields = ERROR_FIELDS.filter((field) => field in error && !inScript.includes(field)).map((field) => [
    field,
    error[field],
  ]);
  return { class: errorClass, ...Object.fromEntries(fields), message: error.message.split("\n") };
}

/** JSON in which the order of keys does not show. */
function canonical(value) {
  const isObject = (item) => typeof item === "object" && item !== null && !Array.isArray(item);
  const sorted = (object) => Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_, item) => (isObject(item) ? sorted(item) : item));
}
