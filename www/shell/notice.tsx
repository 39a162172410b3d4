import { useEffect } from "preact/hooks";
import { set, type State } from "../state/store.js";
import { Icon } from "../widgets/icons.js";

const BRIEF_MS = 2500;
const LONG_MS = 10_000;

/** Says what the last action did, and then goes away. */
export function Notice({ notice }: Pick<State, "notice">) {
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(
      () => set({ notice: undefined }),
      notice.isError || notice.undo ? LONG_MS : BRIEF_MS,
    );
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status">
      {notice && (
        <p>
          <Icon name={notice.isError ? "error" : "check"} />
          {notice.text}
          {notice.undo && (
            <button onMouseDown={(event) => event.preventDefault()} onClick={notice.undo}>
              Undo
            </button>
          )}
        </p>
      )}
    </div>
  );
}
