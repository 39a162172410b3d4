import { Banner } from "./banner.js";
import { DraftButton } from "./draft-button.js";

interface Props {
  what: "file" | "example";
  /** Undefined if it is no longer on disk. */
  onDisk: string | undefined;
  onDiscard(): void;
  onOverwrite(): void;
}

/** The choice between a draft and what has happened on disk since it began. */
export function Conflict({ what, onDisk, onDiscard, onOverwrite }: Props) {
  const exists = onDisk !== undefined;
  return (
    <Banner>
      <p>
        This {what} was {exists ? "changed" : "deleted"} on disk after you began to edit it.
      </p>
      <DraftButton onPress={onDiscard}>Discard my edits</DraftButton>
      <DraftButton onPress={onOverwrite}>{exists ? "Overwrite it" : "Save it again"}</DraftButton>
      {exists && (
        <details class="on-disk" open>
          <summary>The text on disk</summary>
          <pre tabIndex={0}>{onDisk}</pre>
        </details>
      )}
    </Banner>
  );
}
