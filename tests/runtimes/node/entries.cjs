// Prints, for each export of each entry, how what `require` gives compares with what `import` gives.

const { exports: entries } = require("promptree/package.json");

async function main() {
  const verdicts = {};
  for (const path of Object.keys(entries).filter((path) => entries[path].require)) {
    const entry = path.replace(".", "promptree");
    const required = require(entry);
    for (const [name, value] of Object.entries(await import(entry))) {
      verdicts[`${entry} ${name}`] =
        required[name] === value ? "same" : name in required ? "copy" : "missing";
    }
  }
  console.log(JSON.stringify(verdicts));
}

main();
