// Code that runs in a browser without an error, and may yet give other text than it does in the app.

const DEPENDENCIES: [RegExp, string][] = [
  [
    /\bprocess\??\.env\b|\bglobalThis\b.{0,12}\.process\b|\bimport\.meta\.env\b/,
    "Node's environment, which a browser lacks",
  ],
  [
    /(\bIntl\.\w+|\.toLocale\w*String)\((?!\s*["'`[])|\.localeCompare\([^,)]*\)/,
    "the locale, which is the browser's here",
  ],
];

export function caveatsOf(files: readonly { path: string; source: string }[]): string[] {
  return files.flatMap(({ path, source }) =>
    DEPENDENCIES.filter(([pattern]) => pattern.test(source)).map(
      ([, what]) =>
        `${path} reads ${what}, so a prompt that uses the config may fail, or differ from the app's.`,
    ),
  );
}
