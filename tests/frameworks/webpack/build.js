import { promisify } from "node:util";
import webpack from "webpack";

const stats = await promisify(webpack)({ mode: "production", entry: process.argv[2], performance: false });
console.log(stats.toString("errors-warnings"));
