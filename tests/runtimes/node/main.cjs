const promptree = require("promptree");
const { runSuite } = require("./suite.cjs");

console.log(JSON.stringify(runSuite(promptree)));
