import { useRef } from "preact/hooks";
import { directoryOfFiles, directoryOfHandle, type Directory } from "../sources/directory.js";
import { folderSource } from "../sources/folder.js";
import { openProject } from "../state/project.js";
import { notify } from "../state/store.js";
import { messageOf } from "../wording.js";
import { Icon } from "../widgets/icons.js";

declare global {
  interface Window {
    /** Only some browsers have it. */
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
  }
}

async function open(pick: () => Promise<Directory>): Promise<void> {
  try {
    const source = folderSource(await pick());
    openProject(source, await source.read());
  } catch (error) {
    if ((error as Error).name !== "AbortError")
      notify(`The folder was not opened. ${messageOf(error)}`, true);
  }
}

export function OpenFolder() {
  const input = useRef<HTMLInputElement>(null);

  function pick(): void {
    if (window.showDirectoryPicker)
      void open(async () => directoryOfHandle(await window.showDirectoryPicker!()));
    else Object.assign(input.current!, { webkitdirectory: true, value: "" }).click();
  }

  return (
    <>
      <button
        aria-label="Open folder"
        title="Preview a folder on this computer. Nothing is uploaded."
        onClick={pick}
      >
        <Icon name="folder" />
        <span class="wide-only">Open folder</span>
      </button>
      <input
        type="file"
        hidden
        ref={input}
        onChange={() => open(async () => directoryOfFiles([...input.current!.files!]))}
      />
    </>
  );
}
