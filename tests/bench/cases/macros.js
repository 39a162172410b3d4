/** Thirty findings, each with a call of a macro, two `set`s and some arithmetic. */
export function macros(text) {
  const jinja = `{% macro place(file, line) %}{{ file }}:{{ line }}{% endmacro %}Review these findings.
{% for finding in findings %}
{% set share = finding.score * 100 %}
{% set label = "blocker" if share > 700 else "note" %}
{{ loop.index }}. [{{ label }}, {{ share }}] {{ place(finding.file, finding.line) }}: {{ finding.summary }}
{% endfor %}
${text.instruction}`;

  const peers = ["handlebars", "liquidjs", "dotprompt"];
  return {
    cannot: Object.fromEntries(peers.map((peer) => [peer, "has no macros"])),
    templates: { "review.prompt.jinja": { jinja } },
    inputs: () => ({
      findings: text.list(30, () => ({
        file: `src/${text.word()}.ts`,
        line: text.number(1, 400),
        score: text.number(1, 9),
        summary: text.sentence(),
      })),
    }),
  };
}
