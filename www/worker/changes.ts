// What the unsaved edits do to one prompt.

import { Coverage } from "../../pkg-template/changes/coverage.js";
import { hunksBetween } from "../../pkg-template/changes/hunks.js";
import { transcriptLines } from "../../pkg-template/changes/transcript.js";
import { unseenEdits } from "../../pkg-template/changes/unseen.js";
import { isJsonObject } from "../../pkg-template/project/json-values.js";
import { inspect, sampleInputs, traceMessages } from "../../pkg-template/tools/index.js";
import type { Inspection, Shape, TracedMessages } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { fileOf, filesInUse, keyOf } from "../files.js";
import { messageOf } from "../wording.js";
import { withInputs } from "./inputs.js";
import type { Changes, RenderRequest } from "./protocol.js";

/** Leaves out the inputs that have a default, so that the saved and the edited version each use their own. */
function withoutDefaults(shape: Shape): Shape {
  const { fields, items } = shape;
  const kept = Object.entries(fields ?? {}).filter(([, field]) => field.default == null || field.required);
  return {
    ...shape,
    ...(fields && {
      fields: Object.fromEntries(kept.map(([name, field]) => [name, withoutDefaults(field)])),
    }),
    ...(items && { items: withoutDefaults(items) }),
  };
}

/** `now`, and the fields that only `old` has, at any depth. */
function merged(old: unknown, now: unknown): unknown {
  if (Array.isArray(old) && Array.isArray(now)) return now.map((item, index) => merged(old[index], item));
  // If the edit removed the last use of a value's fields, its placeholder is a string, and the old version
  // needs the fields.
  if (isJsonObject(old) && typeof now === "string") return old;
  if (!isJsonObject(old) || !isJsonObject(now) || now instanceof Date) return now;
  const fields = Object.entries(now).map(([name, value]) => [name, merged(old[name], value)]);
  return { ...old, ...Object.fromEntries(fields) };
}

/** Placeholders that serve both sides, since an edit may remove the last use of an input. */
function placeholdersFor(inspections: Inspection[]): object {
  return inspections
    .map<unknown>(({ inputs }) => sampleInputs(withoutDefaults(inputs)))
    .reduce(merged) as object;
}

function compare(sides: Prompts[], name: string, request: RenderRequest): Changes {
  const { options } = request;
  const inspections = sides.map((prompts) => inspect(prompts, name, options));
  const renders = sides.map((prompts, side) => {
    const renderAlone = () =>
      withInputs(prompts, request, inspections[side]!, (inputs) =>
        traceMessages(prompts, name, inputs(), options),
      ).result;
    if (request.inputs !== undefined) return renderAlone();
    try {
      return traceMessages(prompts, name, placeholdersFor(inspections), options);
    } catch {
      // An input has changed its type, so no one value serves both.
      return renderAlone();
    }
  });
  const hunks = hunksBetween(transcriptLines(renders[0]!), transcriptLines(renders[1]!));

  const files = inspections.map(filesInUse);
  const [old, now] = sides.map((prompts, side) => {
    const coverage = new Coverage({ prompts });
    if (hunks.length > 0) coverage.add(files[side]!, renders[side]!, renders[1 - side]);
    return coverage;
  });
  const unseen = [...new Set(files.flat().map(keyOf))].flatMap((file) => {
    const [before, after] = [old!.of(fileOf(file)), now!.of(fileOf(file))];
    const edits = before.text === after.text ? [] : unseenEdits(before, after);
    return edits.length > 0 ? { file, hunks: edits } : [];
  });
  return { hunks, unseen };
}

/** @param output What `edited` has rendered. */
export function changesSince(
  saved: Prompts,
  edited: Prompts,
  name: string,
  request: RenderRequest,
  output: TracedMessages,
): Changes {
  try {
    return compare([saved, edited], name, request);
  } catch (error) {
    return { savedFailure: messageOf(error), hunks: hunksBetween([], transcriptLines(output)), unseen: [] };
  }
}
