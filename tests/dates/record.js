// Writes what GNU `date` prints into recorded.json. Usage: node tests/dates/record.js

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const FORMAT = `%Y %y %m %d %e %j %H %I %k %l %M %S %L %f %p %P %a %A %b %h %B %u %w %V %G %U %W %T %R %r %D %x %X
%s %z %:z %% %-d %-m %-H %-I %-j %_m %_H %0e %0k %^a %^B%n%t.`;

const newYears = [2020, 2021, 2022, 2023, 2024, 2025, 2026, 2027].flatMap((year) => [
  `${year}-01-01T00:00:00.000Z`,
  `${year}-12-31T12:05:09.042Z`,
]);
/** The instant at which the clocks change, and the one before it. */
const around = (iso) => [new Date(Date.parse(iso) - 1).toISOString(), iso];

const INSTANTS = {
  UTC: [
    ...newYears,
    ...around("2024-03-01T00:00:00.000Z"),
    ...around("1900-03-01T00:00:00.000Z"),
    ...around("1970-01-01T00:00:00.000Z"),
    "1582-10-10T13:00:00.000Z",
    "0033-04-03T15:00:00.000Z",
    "+275760-09-13T00:00:00.000Z",
  ],
  "Europe/Berlin": [
    ...around("2024-03-31T01:00:00.000Z"),
    ...around("2024-10-27T01:00:00.000Z"),
    "1880-06-01T12:00:00.000Z",
    "1200-06-01T12:00:00.000Z",
    "+012345-07-01T22:30:00.000Z",
  ],
  "America/New_York": [...around("2024-03-10T07:00:00.000Z"), "1850-01-01T00:00:00.000Z"],
  "America/St_Johns": around("2024-11-03T04:30:00.000Z"),
  "Asia/Kathmandu": ["2024-12-31T18:15:00.000Z"],
  "Australia/Lord_Howe": around("2024-04-06T15:00:00.000Z"),
  "Pacific/Apia": around("2011-12-30T10:00:00.000Z"),
  "Europe/London": ["2024-01-15T12:00:00.000Z", "2024-07-15T23:00:00.000Z"],
  "Etc/GMT+5": ["2024-07-15T02:00:00.000Z"],
};

function gnuDate(instant, zone) {
  const format = FORMAT.replace("%L", "%3N").replace("%f", "%6N");
  const seconds = (Date.parse(instant) / 1000).toFixed(3);
  const env = { ...process.env, TZ: zone, LC_ALL: "C" };
  return execFileSync("date", [`--date=@${seconds}`, `+${format}`], { env, encoding: "utf8" }).trimEnd();
}

const rows = Object.entries(INSTANTS).flatMap(([zone, instants]) =>
  instants.map((instant) => ({ instant, zone, printed: gnuDate(instant, zone) })),
);
writeFileSync(
  new URL("recorded.json", import.meta.url),
  `${JSON.stringify({ format: FORMAT, rows }, null, 2)}\n`,
);
