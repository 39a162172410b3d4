import { defineConfig } from "promptree";

export default defineConfig({
  // The first root that has a template wins, so the app can replace any file of the library.
  roots: ["prompts", "library"],
  out: "prompts.gen.js",
  filters: {
    /** Masks whatever looks like a card number, so that it never reaches a model. */
    redact: (text) => String(text).replace(/\b\d(?:[ -]?\d){12,18}\b/g, "[card number]"),
  },
  globals: {
    company: { name: "Example Store", returnDays: 30 },
  },
});
