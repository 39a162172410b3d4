// Usage: node data-url-memory.js CONVERTER KIND
// Prints how far converting a 20 MB data URL raises the peak memory of this process, in multiples of its size.

import * as providers from "../../pkg/providers.js";
import { media, rendered, user } from "./fixtures.js";

const UNITS = { escapes: "%C3%A9", letters: "ab", accents: "é", mixed: "a%20é€" };
const [convert, kind] = process.argv.slice(2);

const prefix = "data:text/plain,";
const unit = Buffer.from(UNITS[kind]);
const bytes = Buffer.alloc(prefix.length + unit.length * Math.ceil(20e6 / unit.length));
bytes.fill(unit, bytes.write(prefix));
const result = rendered(user(media(bytes.toString())));

const before = process.memoryUsage.rss();
providers[convert](result);
console.log((process.resourceUsage().maxRSS * 1024 - before) / bytes.length);
