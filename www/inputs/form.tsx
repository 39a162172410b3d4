// A form made from the shape that the templates need. It shows whatever else the inputs hold, too.

import { useId } from "preact/hooks";
import { isJsonObject } from "../../pkg-template/project/json-values.js";
import { sampleInputs } from "../../pkg-template/tools/samples.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { Icon } from "../widgets/icons.js";
import { counted } from "../wording.js";
import { Control } from "./control.js";
import type { Inputs } from "../json.js";

/** Past this many fields or items, JSON is the better editor. */
const MOST_ROWS = 50;
const ANY: Shape = { type: "any", declared: false, required: false, guarded: false };

interface FieldProps {
  name: string;
  /** From the inputs down, as in `ticket.messages[0].body`. */
  path: string;
  shape: Shape;
  value: unknown;
  /** Undefined removes the field. */
  onChange(value: unknown): void;
}

function sampleOf(name: string, shape: Shape): unknown {
  return sampleInputs({ ...ANY, fields: { [name]: shape } })[name] ?? "";
}

function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

function Overflow({ count }: { count: number }) {
  return count > MOST_ROWS ? <p class="hint">The other {count - MOST_ROWS} are in the JSON view.</p> : null;
}

export function Fields({ path, shape, value, onChange }: Omit<FieldProps, "name"> & { value: Inputs }) {
  const names = [...new Set([...Object.keys(shape.fields ?? {}), ...Object.keys(value)])];
  return (
    <div class="fields">
      {names.slice(0, MOST_ROWS).map((name) => (
        <Field
          key={name}
          name={name}
          path={path ? `${path}.${name}` : name}
          shape={own(shape.fields, name) ?? shape.values ?? ANY}
          value={own(value, name)}
          onChange={(field) => onChange({ ...value, [name]: field })}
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
          shape={{ ...(shape.items ?? ANY), required: false }}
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
  if (value === undefined || (shape.required && !shape.guarded)) return <span />;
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
  const { name, path, shape, value, onChange } = props;
  const addTo = (items: unknown[]) =>
    onChange([...items, shape.items ? sampleOf(name, shape.items) : (items.at(-1) ?? "")]);
  return (
    <div class="group" role="group" aria-label={path}>
      <div class="field heading">
        <span class="label">{name}</span>
        <span class="hint">
          {[Array.isArray(value) && counted(value.length, "item"), shape.description]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {Array.isArray(value) && (
          <button class="icon" aria-label={`Add to ${path}`} title="Add an item" onClick={() => addTo(value)}>
            <Icon name="plus" />
          </button>
        )}
        <Remove {...props} />
      </div>
      {Array.isArray(value) ? <Items {...props} value={value} /> : <Fields {...props} value={value} />}
    </div>
  );
}

function Field(props: FieldProps) {
  const { name, path, shape, value, onChange } = props;
  const id = useId();
  if (Array.isArray(value) || isJsonObject(value)) return <Group {...props} value={value} />;

  const isGroup = value == null && (["array", "object"].includes(shape.type) || shape.fields || shape.items);
  return (
    <div class="field">
      <label class="label" for={id} title={path}>
        {name}
      </label>
      <div class="control">
        {shape.type === "function" && value === undefined ? (
          <p class="hint">A function, which JSON cannot hold. Only placeholders stand in for it.</p>
        ) : isGroup ? (
          <button
            id={id}
            aria-label={`Set ${path}`}
            onClick={() => onChange(sampleOf(name, { ...shape, default: null }))}
          >
            <Icon name="plus" />
            Set
          </button>
        ) : (
          <Control id={id} {...props} />
        )}
        {shape.description && <p class="hint">{shape.description}</p>}
      </div>
      <Remove {...props} />
    </div>
  );
}
