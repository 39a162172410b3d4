import { jsonLanguage } from "@codemirror/lang-json";
import { highlightCode } from "@lezer/highlight";
import type { ComponentChild } from "preact";
import { colors } from "../editor/colors.js";
import { PlainText } from "./pieces.js";

const LONGEST_COLOURED = 20_000;

export function JsonText({ json }: { json: string }) {
  if (json.length > LONGEST_COLOURED) return <PlainText text={json} />;
  const tokens: ComponentChild[] = [];
  highlightCode(
    json,
    jsonLanguage.parser.parse(json),
    colors,
    (text, classes) => tokens.push(classes ? <span class={classes}>{text}</span> : text),
    () => tokens.push("\n"),
  );
  return <pre class="text">{tokens}</pre>;
}
