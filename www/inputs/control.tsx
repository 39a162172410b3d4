import { useState } from "preact/hooks";
import { toJson } from "../../pkg-template/project/json-values.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { asShown, isNumber, numberOrText, withEdit } from "./values.js";

const KINDS = { string: "text", number: "number", boolean: "true/false", array: "list", object: "mapping" };
type Kind = keyof typeof KINDS;

interface Props {
  id: string;
  path: string;
  shape: Shape;
  value: unknown;
  onChange(value: unknown): void;
}

function placeholderOf({ shape, value }: Props): string {
  if (value === "") return "empty";
  if (shape.default !== undefined) return `${toJson(shape.default)} by default`;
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

function NumberInput(props: Props & { text: string; onType(text: string): void }) {
  const isText = typeof props.value === "string";
  return (
    <>
      <input
        {...attributesOf(props)}
        {...(isText && { "aria-invalid": true })}
        inputMode="decimal"
        placeholder={placeholderOf(props)}
        value={props.text}
        onInput={(event) => props.onType(event.currentTarget.value)}
      />
      {isText && (
        <p class="mistake" role="alert">
          This is text, not a number. Write a number like 1234.5, with no commas.
        </p>
      )}
    </>
  );
}

function TextInput(props: Props) {
  const text = String(props.value ?? "");
  return (
    <textarea
      {...attributesOf(props)}
      rows={1}
      spellcheck={false}
      placeholder={placeholderOf(props)}
      value={asShown(text)}
      onInput={(event) => props.onChange(withEdit(text, event.currentTarget.value))}
    />
  );
}

function KindMenu({ path, kind, onPick }: { path: string; kind: Kind; onPick(kind: Kind): void }) {
  return (
    <select
      class="kind"
      aria-label={`Type of ${path}`}
      value={kind}
      onChange={(event) => onPick(event.currentTarget.value as Kind)}
    >
      {Object.entries(KINDS).map(([kind, label]) => (
        <option value={kind}>{label}</option>
      ))}
    </select>
  );
}

function kindFor({ type }: Shape): Kind {
  if (type === "number" || type === "integer") return "number";
  return type === "boolean" ? type : "string";
}

/**
 * A value keeps the type that it has. The exception is text where a number is declared, which gets a number's
 * box.
 */
function kindOf({ shape, value }: Props): Kind {
  if (isNumber(value)) return "number";
  if (typeof value === "boolean") return "boolean";
  return value == null || (shape.declared && kindFor(shape) === "number") ? kindFor(shape) : "string";
}

/** The control for one value, and a menu of types unless it has the one that is declared. */
export function Control(props: Props) {
  const { path, shape, value, onChange } = props;
  // A number's text is kept while it stands for the value, since "-" is no number yet and "1.0" would come
  // back as "1".
  const [typed, setTyped] = useState<string>();
  const isTyped = typed !== undefined && numberOrText(typed) === value;
  const text = isTyped ? typed : String(value ?? "");
  const kind = isTyped ? "number" : kindOf(props);
  const hasDeclaredType = shape.declared && shape.type !== "any" && kind === kindFor(shape);

  function typeNumber(text: string): void {
    // The value goes first. If the text were drawn with the old value, the box would be replaced and lose the
    // focus.
    onChange(numberOrText(text));
    setTyped(text);
  }

  function convert(to: Kind): void {
    if (to === "number") return typeNumber(text);
    setTyped(undefined);
    const held = value ?? "";
    onChange({ string: text, boolean: text !== "false", array: [held], object: { key: held } }[to]);
  }

  if (shape.enum) return <Choice {...props} choices={shape.enum} />;
  return (
    <>
      {kind === "string" && <TextInput {...props} />}
      {kind === "number" && <NumberInput {...props} text={text} onType={typeNumber} />}
      {kind === "boolean" && <Choice {...props} choices={[true, false]} />}
      {!hasDeclaredType && <KindMenu path={path} kind={kind} onPick={convert} />}
    </>
  );
}
