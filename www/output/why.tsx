// The Why view: which files make a prompt, and which they hide.

import type { ComponentChildren } from "preact";
import type { FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { keyOf } from "../files.js";
import { jumpTo } from "../state/selection.js";
import type { State } from "../state/store.js";
import { partialContests, reasonsIn, rowContests, type Contest } from "./contests.js";
import { promptRules, systemRules, verdictOn, type Rule, type Verdict } from "./precedence.js";
import { WhyVariants } from "./why-variants.js";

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

interface RulesProps {
  state: State;
  inspection: Inspection;
  title: string;
  rules: Rule[];
}

function Rules({ state, inspection, title, rules }: RulesProps) {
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
                <FileEntry state={state} file={file} verdict={verdictOn(file, inspection)} />
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Partials({ state, contests }: { state: State; contests: Contest[] }) {
  return (
    <table class="rules">
      <caption>Partials</caption>
      <tbody>
        {contests.map(({ winner, hidden }) => (
          <tr>
            <td class="files">
              <FileEntry state={state} file={winner} verdict={hidden.length > 0 ? "wins" : undefined} />
              {hidden.map((file) => (
                <FileEntry state={state} file={file} verdict="hidden" />
              ))}
            </td>
          </tr>
        ))}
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
  const isSent = state.lastGood?.output.messages[0]?.role === "system";
  const partials = partialContests(inspection);
  const reasons = reasonsIn([...rowContests(inspection), ...partials]);
  return (
    <>
      <WhyVariants inspection={inspection} chosen={state.variants} />
      <Rules state={state} inspection={inspection} title="Prompt" rules={promptRules(inspection)} />
      <Rules
        state={state}
        inspection={inspection}
        title="System prompt"
        rules={systemRules(inspection, { hasOption, isInPrompt, isSent })}
      />
      {state.lastGood && !isSent && <p class="hint">No system message is sent.</p>}
      {isInPrompt && (
        <p class="hint">The prompt opens with its own system message, which replaces rows 3 to 6.</p>
      )}
      {partials.length > 0 && <Partials state={state} contests={partials} />}
      <p class="hint">
        {reasons.has("folder") && "The nearer folder wins, whichever root it is in. "}
        {reasons.has("root") && `An earlier root wins: ${roots.join(", then ")}. `}
        The files in use have the hash <code>{inspection.hash.slice(0, 12)}</code>.
      </p>
    </>
  );
}
