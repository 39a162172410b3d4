import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusEditor } from "../focus.js";
import { messageOf } from "../wording.js";

interface Props {
  title: string;
  /** The label of the button that acts. */
  action: string;
  /** Absent while the form is not ready. What it throws is shown, and the dialog stays open. */
  onSubmit: (() => Promise<void>) | undefined;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, action, onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  useLayoutEffect(() => {
    dialog.current!.showModal();
    const field = dialog.current!.querySelector<HTMLInputElement>("input[type=text]");
    field?.focus();
    field?.setSelectionRange(field.value.lastIndexOf("/") + 1, field.value.length);
  }, []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!onSubmit || isBusy) return;
    setIsBusy(true);
    try {
      await onSubmit();
      dialog.current?.close();
      focusEditor();
    } catch (error) {
      setFailure(`Nothing was changed: ${messageOf(error)}`);
      setIsBusy(false);
    }
  }

  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      onCancel={(event) => isBusy && event.preventDefault()}
    >
      <form onSubmit={submit} onInput={() => setFailure(undefined)}>
        <h2>{title}</h2>
        {children}
        {failure && <p role="alert">{failure}</p>}
        <footer>
          <button type="button" disabled={isBusy} onClick={() => dialog.current!.close()}>
            Cancel
          </button>
          <button class="primary" disabled={!onSubmit || isBusy}>
            {action}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
