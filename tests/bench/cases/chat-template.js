/** Forty turns through a template like those that models ship with, which builds its text with `set` and `+`. */
export function chatTemplate(text) {
  // Every line break is written as an escape, so that the engines' rules for whitespace play no part.
  const jinja = String.raw`{{- bos_token -}}
{%- for message in messages -%}
  {%- if (message.role == "user") != (loop.index0 % 2 == 0) -%}
    {{- raise_exception("The roles must alternate") -}}
  {%- endif -%}
  {%- set role = "model" if message.role == "assistant" else message.role -%}
  {%- set content = message.content | trim -%}
  {%- if loop.first -%}
    {%- set content = system | trim + "\n\n" + content -%}
  {%- endif -%}
  {{- "<|turn|>" + role + "\n" + content + "<|end|>\n" -}}
{%- endfor -%}
{%- if add_generation_prompt -%}
  {{- "<|turn|>model" -}}
{%- endif -%}`;

  const peers = ["handlebars", "liquidjs", "dotprompt"];
  return {
    cannot: Object.fromEntries(peers.map((peer) => [peer, "has no `+` for text"])),
    templates: { "model.prompt.jinja": { jinja } },
    inputs: () => ({
      bos_token: "<s>",
      system: `${text.instruction}\n`,
      add_generation_prompt: true,
      messages: text.list(40, (index) => ({
        role: index % 2 === 0 ? "user" : "assistant",
        content: text.pick(["", " "]) + text.paragraph(text.number(1, 4)) + text.pick(["", "\n"]),
      })),
    }),
  };
}
