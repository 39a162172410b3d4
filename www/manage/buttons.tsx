import type { FileKey } from "../files.js";
import { set, type State } from "../state/store.js";
import { Icon, type IconName } from "../widgets/icons.js";

function Opener({ dialog, label, icon }: { dialog: State["dialog"]; label: string; icon: IconName }) {
  return (
    <button class="icon" aria-label={label} title={label} onClick={() => set({ dialog })}>
      <Icon name={icon} />
    </button>
  );
}

export function NewFileButton({ state }: { state: State }) {
  return state.source.changeFiles ? <Opener dialog="create" label="New file" icon="plus" /> : null;
}

export function FileButtons({ state, file }: { state: State; file: FileKey }) {
  if (!state.source.changeFiles || !state.outline?.files.has(file) || !state.saved.has(file)) return null;
  return (
    <>
      <Opener dialog="rename" label="Rename file" icon="edit" />
      <Opener dialog="delete" label="Delete file" icon="trash" />
    </>
  );
}
