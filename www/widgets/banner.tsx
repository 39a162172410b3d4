import type { ComponentChildren } from "preact";

export function Banner({
  tone = "warning",
  children,
}: {
  tone?: "warning" | "note";
  children: ComponentChildren;
}) {
  return (
    <div class={`banner ${tone}`} role={tone === "warning" ? "alert" : "note"}>
      {children}
    </div>
  );
}
