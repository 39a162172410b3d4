// Which of the ISO 8601 texts in a JSON value a schema wants as Dates. A Standard Schema need offer nothing but
// `validate`, so the texts that it refuses are tried as Dates.

import { isObject } from "../engine/objects.js";
import { standardOf, type Issue } from "../engine/schemas.js";
import { isAsync } from "../engine/verdict.js";

/** Every combination of this many texts is tried, at one validation each. */
const MOST_COMBINED = 6;

export type Path = readonly (string | number)[];

/** A text that a Date could replace. */
export interface DateText {
  /** From the value that the schema validates. */
  path: Path;
  date: Date;
}

/** The texts that are replaced, each with its Date. */
export type Dates = Map<DateText, Date>;

/** The issues that a choice of Dates leaves, or undefined if the schema throws or is async. */
type Validate = (dates: Dates) => Issue[] | undefined;

function issuesOf(schema: object, value: unknown): Issue[] | undefined {
  try {
    const result = standardOf(schema)!.validate!(value);
    if (!isAsync(result)) return Array.from(result.issues ?? []);
    result.then(undefined, () => {});
  } catch {
    // The render runs the schema again, and reports that.
  }
  return undefined;
}

/** A key for each place on a path, from the whole value down to the path's end. */
function placesOn({ path = [] }: Pick<Issue, "path">): string[] {
  const keys = Array.from(path, (segment) => String(isObject(segment) ? segment.key : segment));
  return ["[]", ...keys.map((_, index) => JSON.stringify(keys.slice(0, index + 1)))];
}

function placeOf(located: Pick<Issue, "path">): string {
  return placesOn(located).at(-1)!;
}

/** Each item is in the group of every one of its keys. */
function grouped<T>(items: readonly T[], keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(item);
    }
  }
  return groups;
}

/** The texts that change together: each alone if they are few, or else those with one field's name, or all. */
function unitsOf(texts: DateText[]): DateText[][] {
  if (texts.length <= MOST_COMBINED) return texts.map((text) => [text]);
  const fields = grouped(texts, ({ path }) => [path.findLast((key) => typeof key === "string") ?? ""]);
  return fields.size <= MOST_COMBINED ? [...fields.values()] : [texts];
}

/** Each step changes another combination of the texts in `dates`. After the last, all are as they were. */
function* combinations(texts: DateText[], dates: Dates): Generator<void, void> {
  const units = unitsOf(texts);
  function toggle(text: DateText): void {
    if (!dates.delete(text)) dates.set(text, text.date);
  }

  for (let bits = 1; bits < 2 ** units.length; bits++) {
    const changed = units.filter((_, index) => bits & (1 << index)).flat();
    changed.forEach(toggle);
    yield;
    changed.forEach(toggle);
  }
}

/**
 * Changes `dates` around each issue until it is gone, and gives the issues that are left. The search widens from
 * the issue's own place, since a union may blame its whole value, or a field that is right for another member.
 * All the searches take a step in each validation.
 */
function search(texts: DateText[], dates: Dates, validate: Validate): Issue[] {
  const untried = grouped(texts, placesOn);
  const searches = new Map<string, Generator<void, void>>();
  // A wrong combination may cause an issue further in, which is then that search's to mend.
  function placeToSearch(issue: Issue): string | undefined {
    const places = placesOn(issue);
    return places.find((place) => searches.has(place)) ?? places.findLast((place) => untried.has(place));
  }

  let issues = validate(dates) ?? [];
  for (;;) {
    const places = new Set(issues.flatMap((issue) => placeToSearch(issue) ?? []));
    if (places.size === 0) return issues;
    for (const place of places) {
      if (!searches.has(place)) searches.set(place, combinations(untried.get(place)!, dates));
      untried.delete(place);
      if (searches.get(place)!.next().done) searches.delete(place);
    }
    issues = validate(dates) ?? issues;
  }
}

/**
 * Of the texts that are refused in either form, those that are wrong for their time and not their type, such as a
 * day that is too early. The schema says something else of an invalid Date there.
 */
function wrongTimes(refused: DateText[], dates: Dates, validate: Validate): DateText[] {
  function messagesWith(dateOf: (text: DateText) => Date): (string | undefined)[] {
    const tried = new Map([...dates, ...refused.map((text) => [text, dateOf(text)] as const)]);
    const messages = new Map(validate(tried)?.map((issue) => [placeOf(issue), issue.message]));
    return refused.map((text) => messages.get(placeOf(text)));
  }

  if (refused.length === 0) return [];
  const [valid, invalid] = [messagesWith(({ date }) => date), messagesWith(() => new Date(NaN))];
  return refused.filter((_, index) => valid[index] !== invalid[index]);
}

/** @param valueWith Gives a copy of the value in which these texts are replaced. */
export function datesFor(schema: object, texts: DateText[], valueWith: (dates: Dates) => unknown): Dates {
  const validate: Validate = (dates) => issuesOf(schema, valueWith(dates));
  const dates: Dates = new Map();
  const places = new Set(search(texts, dates, validate).map(placeOf));
  const refused = texts.filter((text) => !dates.has(text) && places.has(placeOf(text)));
  for (const text of wrongTimes(refused, dates, validate)) dates.set(text, text.date);
  return dates;
}
