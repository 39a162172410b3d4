const CIRCLE = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";

/** Strokes on a grid of 16. */
const PATHS = {
  prompt: "M4 3h8a2 2 0 0 1 2 2v4a2 2 0 0 1-2 2H8l-3 2.5V11H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z",
  system:
    "M2.5 5H5m3.5 0h5M2.5 11h5m3.5 0h2.5M6.75 3.25a1.75 1.75 0 1 0 .01 0M9.25 9.25a1.75 1.75 0 1 0 .01 0",
  partial: "M6 3C3 3 5.5 8 2.5 8c3 0 .5 5 3.5 5m4-10c3 0 .5 5 3.5 5-3 0-.5 5-3.5 5",
  other: "M4 2h5l3 3v9H4zm5 0v3h3",
  chevron: "m6 4 4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.3 7.8 3.2 3.2",
  error: `${CIRCLE}M6 6l4 4m0-4-4 4`,
  warning: "M8 2.5 14 13H2zM8 6.7v2.6m0 1.8v.1",
  check: "m3 8.5 3.2 3L13 4.5",
  close: "m4.5 4.5 7 7m0-7-7 7",
  plus: "M8 3.5v9M3.5 8h9",
  copy: "M5.5 5.5h8v8h-8zm-3 5v-8h8",
  cache: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
  media: "M2.5 3h11v10h-11zm0 8L6 7.5l3 3L10.5 9l3 3M10.5 6v.1",
  whitespace: "M9 13V3m3 10V3m1.5 0H6.5a3 3 0 0 0 0 6H9",
  folder: "M2 3.5h4L7.5 5H14v7.5H2z",
  theme: "M13.5 9.6A5.8 5.8 0 0 1 6.4 2.5a5.8 5.8 0 1 0 7.1 7.1z",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9M6.7 7v4m2.6-4v4",
  edit: "m10.5 2.5 3 3-8 8h-3v-3z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
