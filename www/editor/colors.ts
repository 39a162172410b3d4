import { tagHighlighter, tags } from "@lezer/highlight";

export const colors = tagHighlighter([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.labelName, class: "code-message-tag" },
  { tag: [tags.variableName, tags.propertyName], class: "code-name" },
  { tag: tags.function(tags.variableName), class: "code-function" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.atom, tags.bool, tags.null], class: "code-constant" },
  { tag: [tags.punctuation, tags.operator, tags.meta], class: "code-sign" },
  { tag: tags.comment, class: "code-comment" },
]);
