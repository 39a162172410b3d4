import type { TargetedKeyboardEvent } from "preact";

interface Props<Value extends string> {
  class: "tabs" | "segments";
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  const tabs = [...event.currentTarget.children] as HTMLElement[];
  const next = tabs.at((tabs.indexOf(event.target as HTMLElement) + step) % tabs.length)!;
  next.focus();
  next.click();
}

export function Tabs<Value extends string>({ label, options, value, onChange, ...props }: Props<Value>) {
  return (
    <div class={props.class} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button
          role="tab"
          aria-selected={option === value}
          tabIndex={option === value ? 0 : -1}
          onClick={() => onChange(option)}
        >
          {options[option]}
        </button>
      ))}
    </div>
  );
}
