import { useState } from "preact/hooks";

export interface Renaming {
  isTaken(key: string): boolean;
  onRename(key: string): void;
}

/** The key of a mapping's entry. It never takes that of another entry, whose value would be lost. */
export function KeyInput({ name, path, isTaken, onRename }: Renaming & { name: string; path: string }) {
  const [original, setOriginal] = useState(name);
  const [refused, setRefused] = useState<string>();

  function onType(key: string): void {
    const isFree = key === name || !isTaken(key);
    setRefused(isFree ? undefined : key);
    // Typing the taken key `ab` has renamed the entry to `a` on the way, so it gets its original key back.
    onRename(isFree ? key : original);
  }

  return (
    <div class="key">
      <input
        class="label"
        aria-label={`Key of ${path}`}
        aria-invalid={refused !== undefined}
        title="Rename"
        spellcheck={false}
        value={refused ?? name}
        onFocus={() => setOriginal(name)}
        onBlur={() => setRefused(undefined)}
        onInput={(event) => onType(event.currentTarget.value)}
      />
      {refused !== undefined && (
        <p class="mistake" role="alert">
          This key is taken.
        </p>
      )}
    </div>
  );
}
