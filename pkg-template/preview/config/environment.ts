// A browser has no `process.env`. Where single options read it, only those are taken out, and the rest still runs.

import type { AnyNode } from "acorn";
import { ConfigSource, keyOf } from "../../codegen/config-source.js";
import { READS_ENVIRONMENT } from "./caveats.js";
import { asJavaScript } from "./modules.js";

export interface BrowserText {
  text: string;
  caveats: string[];
}

/** An entry of `filters` or `globals`, or an option that may be a function. */
interface Entry {
  property: AnyNode;
  isGlobal: boolean;
}

function entriesOf(source: ConfigSource): Entry[] {
  function propertiesOf(given: AnyNode | undefined): AnyNode[] {
    const node = source.resolved(given);
    return node?.type === "ObjectExpression" ? node.properties.filter((it) => keyOf(it) !== undefined) : [];
  }
  return propertiesOf(source.exported).flatMap((option): Entry[] => {
    const key = keyOf(option);
    if (key === "defaultSystem" || key === "countTokens") return [{ property: option, isGlobal: false }];
    if (option.type !== "Property" || (key !== "filters" && key !== "globals")) return [];
    return propertiesOf(option.value).map((property) => ({ property, isGlobal: key === "globals" }));
  });
}

function failing({ property, isGlobal }: Entry): string {
  const name = String(keyOf(property));
  const message = `\`${name}\` comes from Node's environment, which a browser lacks`;
  return `${isGlobal ? "get " : ""}${JSON.stringify(name)}() { throw new Error(${JSON.stringify(message)}); }`;
}

/** The config's text, in which each entry that reads the environment throws when a prompt uses it. */
export function withoutEnvironment(path: string, text: string): BrowserText {
  let javaScript: string;
  try {
    javaScript = asJavaScript(path, text);
  } catch {
    // Linking it reports the syntax error.
    return { text, caveats: [] };
  }
  const entries = entriesOf(new ConfigSource(javaScript))
    .filter(({ property: { start, end } }) => READS_ENVIRONMENT.test(javaScript.slice(start, end)))
    .sort((a, b) => a.property.start - b.property.start);
  if (entries.length === 0) return { text, caveats: [] };

  for (const entry of [...entries].reverse()) {
    const { start, end } = entry.property;
    javaScript = javaScript.slice(0, start) + failing(entry) + javaScript.slice(end);
  }
  const names = entries.map(({ property }) => `\`${keyOf(property)}\``).join(" or ");
  return {
    text: javaScript,
    caveats: [
      `${path} reads Node's environment, which a browser lacks, so a prompt that uses ${names} fails in the page.`,
    ],
  };
}
