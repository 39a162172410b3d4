// Under the editor: the prompts that use a file, and the files that it includes.

import { useState } from "preact/hooks";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { jumpTo, selectPrompt } from "../state/selection.js";
import type { State } from "../state/store.js";
import { counted } from "../wording.js";

/** A partial may have a thousand users. */
const MOST_CHIPS = 6;

function Users({ users, current }: { users: string[]; current: string | undefined }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? users : users.slice(0, MOST_CHIPS);
  return (
    <div class="relation" role="group" aria-label="Used by">
      <span>Used by {counted(users.length, "prompt")}</span>
      {shown.map((name) => (
        <button class="chip" aria-pressed={name === current} onClick={() => selectPrompt(name)}>
          {name}
        </button>
      ))}
      {users.length > MOST_CHIPS && (
        <button class="chip" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "fewer" : `${users.length - MOST_CHIPS} more`}
        </button>
      )}
    </div>
  );
}

export function Relations({ state: { outline, audit, name }, file }: { state: State; file: FileKey }) {
  const outlined = outline?.files.get(file);
  const included = new Set(outlined?.links.map(({ to }) => keyOf(to)));
  const users = audit?.users.get(file) ?? [];
  // A file that was just created or renamed has no users until the tree is checked again.
  const isShared = audit?.saved.has(file) && outlined && (!outlined.prompt || users.length > 1);
  return (
    <footer class="relations">
      {isShared && <Users key={file} users={users} current={name} />}
      {included.size > 0 && (
        <div class="relation" role="group" aria-label="Includes">
          <span>Includes</span>
          {[...included].map((key) => (
            <button class="chip" onClick={() => jumpTo(key)}>
              {outline?.files.get(key)?.name ?? fileOf(key).path}
            </button>
          ))}
        </div>
      )}
    </footer>
  );
}
