import { useState } from "preact/hooks";
import { exactNumber } from "../../pkg-template/project/json-values.js";
import type { Shape } from "../../pkg-template/tools/types.js";

interface Props {
  id: string;
  path: string;
  shape: Shape;
  value: unknown;
  onChange(value: unknown): void;
}

function placeholderOf({ shape, value }: Props): string {
  if (value === "") return "empty";
  if (shape.default !== undefined) return `${JSON.stringify(shape.default)} by default`;
  return value === null ? "null" : shape.required ? "required" : "not set";
}

function attributesOf(props: Props) {
  const { id, path, shape, value } = props;
  return { id, "aria-label": path, "aria-invalid": shape.required && value === undefined };
}

function Choice(props: Props & { choices: unknown[] }) {
  const { value, onChange } = props;
  const choices = value == null || props.choices.includes(value) ? props.choices : [...props.choices, value];
  return (
    <select
      {...attributesOf(props)}
      value={choices.indexOf(value)}
      onChange={(event) => onChange(choices[Number(event.currentTarget.value)])}
    >
      <option value={-1}>({placeholderOf(props)})</option>
      {choices.map((choice, index) => (
        <option value={index}>{String(choice)}</option>
      ))}
    </select>
  );
}

function NumberInput(props: Props) {
  // The text is kept while it is typed, since "-" is no number yet and "1.0" would come back as "1".
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...attributesOf(props)}
      inputMode="decimal"
      placeholder={placeholderOf(props)}
      value={typed ?? String(props.value ?? "")}
      onBlur={() => setTyped(undefined)}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        if (Number.isFinite(Number(value))) props.onChange(value.trim() === "" ? null : exactNumber(value));
      }}
    />
  );
}

function typeOf(value: unknown): string {
  return typeof value === "bigint" ? "number" : typeof value;
}

/** The control for one value. It follows the value's own type, so that an edit never changes that. */
export function Control(props: Props) {
  const { shape, value, onChange } = props;
  // A number that is being retyped is null for a moment, and must keep its control.
  const [firstType] = useState(typeOf(value));
  const type = value != null ? typeOf(value) : firstType === "number" ? firstType : shape.type;
  if (shape.enum) return <Choice {...props} choices={shape.enum} />;
  if (type === "boolean") return <Choice {...props} choices={[true, false]} />;
  if (type === "number" || type === "integer") return <NumberInput {...props} />;
  return (
    <textarea
      {...attributesOf(props)}
      rows={1}
      spellcheck={false}
      placeholder={placeholderOf(props)}
      value={String(value ?? "")}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
