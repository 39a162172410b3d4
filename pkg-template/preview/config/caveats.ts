// Code that runs in a browser without an error, and may yet give other text than it does in the app.

export const READS_ENVIRONMENT = /\bprocess\??\.env\b|\bglobalThis\b.{0,12}\.process\b|\bimport\.meta\.env\b/;
const READS_LOCALE = /(\bIntl\.\w+|\.toLocale\w*String)\((?!\s*["'`[])|\.localeCompare\([^,)]*\)/;
const READS_TIME_ZONE = /\.get(Hours|Date|Day|Month|FullYear|TimezoneOffset)\(\)/;

const TIME_ZONE = "the time zone, which is the browser's here";
const DEPENDENCIES: [RegExp, string][] = [
  [READS_ENVIRONMENT, "Node's environment, which a browser lacks"],
  [READS_LOCALE, "the locale, which is the browser's here"],
  [READS_TIME_ZONE, TIME_ZONE],
];

function caveat(reader: string, what: string): string {
  return `${reader} reads ${what}, so a prompt that uses the config may fail, or differ from the app's.`;
}

export function caveatsOf(files: readonly { path: string; source: string }[]): string[] {
  return files.flatMap(({ path, source }) =>
    DEPENDENCIES.filter(([pattern]) => pattern.test(source)).map(([, what]) => caveat(path, what)),
  );
}

/** Many packages look at the environment only to choose what to log, so for them only the time zone counts. */
export function caveatsOfPackage(name: string, sources: readonly string[]): string[] {
  return sources.some((source) => READS_TIME_ZONE.test(source))
    ? [caveat(`The package ${name}`, TIME_ZONE)]
    : [];
}
