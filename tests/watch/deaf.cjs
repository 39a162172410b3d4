// Makes every disk one that reports no changes, as WSL2's and Docker's mounts are.

const { EventEmitter } = require("node:events");
const fs = require("node:fs");

fs.watch = () => Object.assign(new EventEmitter(), { close() {}, ref() {}, unref() {} });
require("node:module").syncBuiltinESMExports();
