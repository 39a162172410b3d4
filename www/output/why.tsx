// The precedence tables. `inspect` says which file wins; this only lays that out.

import type { ComponentChildren } from "preact";
import type { Candidate, FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { keyOf } from "../files.js";
import { jumpTo } from "../state/selection.js";
import type { State } from "../state/store.js";

type Verdict = "wins" | "hidden";

interface Rule {
  title: string;
  files?: Candidate[];
  /** For a rule that is not a file. */
  verdict?: Verdict;
  note?: string;
}

const FOR_OBJECTS = "Only when an object names the prompt";

function promptRules({ prompt }: Inspection): Rule[] {
  return [
    { title: "Prompt template", files: prompt },
    { title: "buildPrompt()", note: FOR_OBJECTS },
    prompt.length > 0
      ? { title: "PromptNotFoundError", note: "Not reached" }
      : {
          title: "PromptNotFoundError",
          note: "render() throws; there is only a system prompt",
          verdict: "wins",
        },
  ];
}

function systemRules({ system }: Inspection, hasOption: boolean, isInPrompt: boolean): Rule[] {
  const inRow = (row: Candidate["row"]) => system.filter((file) => file.row === row);
  const isTaken = isInPrompt || system.some(({ wins }) => wins);
  const verdict = (isReached: boolean): Verdict => (isReached ? "wins" : "hidden");
  return [
    { title: "System prompt template", files: inRow("template") },
    { title: "<name>/instructions", files: inRow("instructions") },
    { title: "buildSystemPrompt()", note: FOR_OBJECTS },
    { title: "Nearest _default", files: inRow("default") },
    hasOption
      ? { title: "Option defaultSystem", note: "From the config", verdict: verdict(!isTaken) }
      : { title: "Option defaultSystem", note: "Not set" },
    { title: "Built-in", note: "You are a helpful assistant.", verdict: verdict(!isTaken && !hasOption) },
  ];
}

function Entry({ verdict, children }: { verdict?: Verdict; children: ComponentChildren }) {
  return (
    <div class={`entry ${verdict ?? ""}`}>
      <span class="what">{children}</span>
      {verdict && <span class="verdict">{verdict}</span>}
    </div>
  );
}

function FileEntry({ state, file, verdict }: { state: State; file: FileRef; verdict?: Verdict }) {
  return (
    <Entry verdict={verdict}>
      <button class="link" onClick={() => jumpTo(keyOf(file))}>
        <span class="folder">{state.snapshot.roots[file.root]?.label}/</span>
        {file.path}
      </button>
    </Entry>
  );
}

function Rules({ state, title, rules }: { state: State; title: string; rules: Rule[] }) {
  return (
    <table class="rules">
      <caption>{title}</caption>
      <tbody>
        {rules.map(({ title, files = [], verdict, note = "None" }, index) => (
          <tr class={verdict === "wins" || files.some(({ wins }) => wins) ? "won" : undefined}>
            <td class="rank">{index + 1}</td>
            <th scope="row">{title}</th>
            <td class={files.length > 0 ? "files" : undefined}>
              {files.length === 0 && <Entry verdict={verdict}>{note}</Entry>}
              {files.map((file) => (
                <FileEntry state={state} file={file} verdict={file.wins ? "wins" : "hidden"} />
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Partials({ state, partials }: { state: State; partials: FileRef[] }) {
  const overridden = [...(state.outline?.files.values() ?? [])].filter((file) => file.overridden);
  return (
    <table class="rules">
      <caption>Partials</caption>
      <tbody>
        {partials.map((partial) => {
          const name = state.outline?.files.get(keyOf(partial))?.name ?? partial.path;
          const hidden = overridden.filter(
            (file) => file.root > partial.root && (file.name ?? file.path) === name,
          );
          return (
            <tr>
              <td class="files">
                <FileEntry state={state} file={partial} verdict={hidden.length > 0 ? "wins" : undefined} />
                {hidden.map((file) => (
                  <FileEntry state={state} file={file} verdict="hidden" />
                ))}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Whether the system message was written by the prompt's own `role` tag. */
function hasOwnSystem({ lastGood }: State, { system }: Inspection): boolean {
  if (system.length > 0) return !system.some(({ wins }) => wins);
  const [first] = lastGood?.output.messages ?? [];
  const parts = first?.role === "system" && "content" in first ? first.content : [];
  return parts.some((part) => part.type === "text" && part.pieces.some(({ source }) => source));
}

export function Why({ state, inspection }: { state: State; inspection: Inspection }) {
  const isInPrompt = hasOwnSystem(state, inspection);
  const hasOption = state.opened?.hasDefaultSystem ?? false;
  const roots = state.snapshot.roots.map(({ label }) => label);
  return (
    <>
      <Rules state={state} title="Prompt" rules={promptRules(inspection)} />
      <Rules state={state} title="System prompt" rules={systemRules(inspection, hasOption, isInPrompt)} />
      {isInPrompt && (
        <p class="hint">The prompt opens with its own system message, which replaces rows 3 to 6.</p>
      )}
      {inspection.partials.length > 0 && <Partials state={state} partials={inspection.partials} />}
      <p class="hint">
        {roots.length > 1 && `An earlier root wins: ${roots.join(", then ")}. `}
        The files in use have the hash <code>{inspection.hash.slice(0, 12)}</code>.
      </p>
    </>
  );
}
