import { useLayoutEffect, useState } from "preact/hooks";
import { store, stored } from "../state/storage.js";

const [LEAST, MOST, STEP] = [10, 80, 2];
const KEYS = {
  files: { grow: "ArrowRight", shrink: "ArrowLeft" },
  inputs: { grow: "ArrowUp", shrink: "ArrowDown" },
  output: { grow: "ArrowLeft", shrink: "ArrowRight" },
};

interface Props {
  /** The pane that it resizes, whose size is the CSS variable of the same name. */
  pane: "files" | "inputs" | "output";
  /** In percent of the window. */
  initial: number;
}

export function Splitter({ pane, initial }: Props) {
  const [size, setSize] = useState(() => Number(stored(`size ${pane}`)) || initial);
  useLayoutEffect(() => document.body.style.setProperty(`--${pane}`, `${size}%`), [size]);

  function resize(wanted: number): void {
    const size = Math.min(Math.max(wanted, LEAST), MOST);
    setSize(size);
    store(`size ${pane}`, String(size));
  }

  function dragTo({ clientX, clientY }: PointerEvent, { left, right, bottom, width, height }: DOMRect): void {
    const shares = {
      files: (clientX - left) / width,
      output: (right - clientX) / width,
      inputs: (bottom - clientY) / height,
    };
    resize(100 * shares[pane]);
  }

  return (
    <div
      class={`splitter ${pane}`}
      role="separator"
      tabIndex={0}
      aria-label={`Size of the ${pane}`}
      aria-orientation={pane === "inputs" ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(size)}
      onDblClick={() => resize(initial)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => {
        const handle = event.currentTarget;
        if (handle.hasPointerCapture(event.pointerId))
          dragTo(event, handle.parentElement!.getBoundingClientRect());
      }}
      onKeyDown={({ key }) => {
        if (key === KEYS[pane].grow) resize(size + STEP);
        if (key === KEYS[pane].shrink) resize(size - STEP);
      }}
    />
  );
}
