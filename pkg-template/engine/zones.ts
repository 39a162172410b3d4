// The offsets of named time zones, which only the runtime's `Intl` knows.

/**
 * Three letters that are no zone of IANA's. Some runtimes take them all the same, and seldom for
 * what was meant: to Node, "BST" is in Bangladesh.
 */
const ABBREVIATION = /^(?!cet|eet|est|gmt|hst|met|mst|prc|roc|rok|uct|utc|wet)...$/;

/** Formatters are slow to make. They are kept by lower-case zone, so there are a few hundred. */
const formatters = new Map<string, Intl.DateTimeFormat>();

function formatterFor(timeZone: string): Intl.DateTimeFormat | undefined {
  let formatter = formatters.get(timeZone);
  // Newer runtimes take offsets too, in more spellings than the renderer does.
  if (formatter !== undefined || !/^[a-z]/.test(timeZone) || ABBREVIATION.test(timeZone)) return formatter;
  try {
    formatter = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset", hour: "numeric" });
  } catch (error) {
    if ((error as Error).name === "RangeError") return undefined;
    throw error;
  }
  formatters.set(timeZone, formatter);
  return formatter;
}

/** Text such as "GMT+05:30", or undefined if there is no such zone. */
export function zoneOffset([zone, milliseconds]: [string, number]): string | undefined {
  const text = formatterFor(zone.toLowerCase())?.format(milliseconds);
  return text?.slice(text.indexOf("GMT"));
}
