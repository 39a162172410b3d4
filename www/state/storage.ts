// The browser's storage, which may be full or forbidden.

const PREFIX = "promptree ";

export function stored(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. Undefined removes the key. */
export function store(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return value === undefined;
  }
}

/** The rest of each key that starts with `start`. */
export function storedKeys(start: string): string[] {
  try {
    const whole = PREFIX + start;
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(whole) ? key.slice(whole.length) : []));
  } catch {
    return [];
  }
}
