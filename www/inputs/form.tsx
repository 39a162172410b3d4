// A form made from the shape that the templates need. It shows whatever else the inputs hold, too.

import { useId, useState } from "preact/hooks";
import { isJsonObject } from "../../pkg-template/project/json-values.js";
import { ANY, itemsOf, sampleOf } from "../../pkg-template/tools/samples.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { Icon } from "../widgets/icons.js";
import { counted } from "../wording.js";
import { Control } from "./control.js";
import { KeyInput, type Renaming } from "./key-input.js";
import type { Inputs } from "../json.js";

/** Past this many fields or items, JSON is the better editor. */
const MOST_ROWS = 50;
const DATE_HINT = "A date, such as 2027-03-04 or 2027-03-04T09:30:00Z";

interface FieldProps {
  name: string;
  /** From the inputs down, as in `ticket.messages[0].body`. */
  path: string;
  shape: Shape;
  value: unknown;
  /** Undefined removes the field. */
  onChange(value: unknown): void;
  /** Set if the name is the user's own, as a mapping's keys are. */
  renaming?: Renaming;
}

function isGroup(value: unknown): value is unknown[] | Inputs {
  return Array.isArray(value) || isJsonObject(value);
}

function wantsGroup({ type, fields, items, values }: Shape): boolean {
  return type === "array" || type === "object" || (fields ?? items ?? values) !== undefined;
}

function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

function Overflow({ count }: { count: number }) {
  return count > MOST_ROWS ? <p class="hint">The other {count - MOST_ROWS} are in the JSON view.</p> : null;
}

function fieldOf(parent: Shape, name: string): Shape {
  const field = own(parent.fields, name) ?? { ...(parent.values ?? ANY), required: false };
  // The children in a tree are like their parent.
  return field.items?.recursive ? { ...field, items: parent } : field;
}

function withItem(items: unknown[], shape: Shape, name: string): unknown[] {
  const item = itemsOf(shape);
  return [...items, (item ? sampleOf(item, name, items.length) : items.at(-1)) ?? ""];
}

function withKey(mapping: Inputs, { values }: Shape): Inputs {
  let key = "key";
  for (let count = 2; Object.hasOwn(mapping, key); count++) key = `key${count}`;
  return { ...mapping, [key]: sampleOf(values ?? ANY, "value") ?? "" };
}

export function Fields({ path, shape, value, onChange }: Omit<FieldProps, "name"> & { value: Inputs }) {
  // A row keeps its number when it is renamed, and with that its place and the focus.
  const [rows] = useState(() => ({ numbers: new Map<string, number>(), count: 0 }));
  const known = Object.keys(shape.fields ?? {});
  const others = Object.keys(value).filter((name) => !own(shape.fields, name));
  const names = [...known, ...others];
  rows.numbers = new Map(names.map((name) => [name, rows.numbers.get(name) ?? rows.count++]));
  others.sort((a, b) => rows.numbers.get(a)! - rows.numbers.get(b)!);

  const renamingOf = (name: string): Renaming => ({
    isTaken: (key) => names.includes(key),
    onRename(key) {
      if (key === name) return;
      rows.numbers.set(key, rows.numbers.get(name)!);
      const entries = Object.entries(value).map(([old, field]) => [old === name ? key : old, field]);
      onChange(Object.fromEntries(entries));
    },
  });
  return (
    <div class="fields">
      {[...known, ...others].slice(0, MOST_ROWS).map((name, index) => (
        <Field
          key={rows.numbers.get(name)}
          name={name}
          path={path ? `${path}.${name}` : name}
          shape={fieldOf(shape, name)}
          value={own(value, name)}
          onChange={(field) => onChange({ ...value, [name]: field })}
          renaming={path && index >= known.length ? renamingOf(name) : undefined}
        />
      ))}
      <Overflow count={names.length} />
    </div>
  );
}

function Items({ path, shape, value, onChange }: FieldProps & { value: unknown[] }) {
  return (
    <div class="fields">
      {value.slice(0, MOST_ROWS).map((item, index) => (
        <Field
          name={`[${index}]`}
          path={`${path}[${index}]`}
          shape={{ ...(itemsOf(shape) ?? ANY), required: false }}
          value={item}
          onChange={(item) =>
            onChange(item === undefined ? value.toSpliced(index, 1) : value.with(index, item))
          }
        />
      ))}
      <Overflow count={value.length} />
    </div>
  );
}

function Remove({ path, shape, value, onChange }: FieldProps) {
  const isNeeded = shape.required && !shape.guarded && isGroup(value) === wantsGroup(shape);
  if (value === undefined || isNeeded) return <span />;
  return (
    <button
      class="icon remove"
      aria-label={`Remove ${path}`}
      title="Remove"
      onClick={() => onChange(undefined)}
    >
      <Icon name="close" />
    </button>
  );
}

function Group(props: FieldProps & { value: unknown[] | Inputs }) {
  const { name, path, shape, value, onChange, renaming } = props;
  const isList = Array.isArray(value);
  const isClosed = !isList && shape.declared && shape.fields && !shape.values;
  return (
    <div class="group" role="group" aria-label={path}>
      <div class="field heading">
        {renaming ? <KeyInput name={name} path={path} {...renaming} /> : <span class="label">{name}</span>}
        <span class="hint">
          {[isList && counted(value.length, "item"), shape.description].filter(Boolean).join(" · ")}
        </span>
        {!isClosed && (
          <button
            class="icon"
            aria-label={`Add to ${path}`}
            title={isList ? "Add an item" : "Add a key"}
            onClick={() => onChange(isList ? withItem(value, shape, name) : withKey(value, shape))}
          >
            <Icon name="plus" />
          </button>
        )}
        <Remove {...props} />
      </div>
      {isList ? <Items {...props} value={value} /> : <Fields {...props} value={value} />}
    </div>
  );
}

function Field(props: FieldProps) {
  const { name, path, shape, value, onChange, renaming } = props;
  const id = useId();
  if (isGroup(value)) return <Group {...props} value={value} />;

  const hint = shape.description ?? (shape.type === "date" && DATE_HINT);
  return (
    <div class="field">
      {renaming ? (
        <KeyInput name={name} path={path} {...renaming} />
      ) : (
        <label class="label" for={id} title={path}>
          {name}
        </label>
      )}
      <div class="control">
        {shape.returns && value == null ? (
          <p class="hint">
            A function, which JSON cannot hold. If the prompt needs it, a placeholder stands in.
          </p>
        ) : value == null && wantsGroup(shape) ? (
          <button
            id={id}
            aria-label={`Set ${path}`}
            onClick={() => onChange(sampleOf({ ...shape, default: null }, name) ?? {})}
          >
            <Icon name="plus" />
            Set
          </button>
        ) : (
          <Control id={id} {...props} />
        )}
        {hint && <p class="hint">{hint}</p>}
      </div>
      <Remove {...props} />
    </div>
  );
}
