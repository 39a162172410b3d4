import { defineConfig } from "promptree";
import { Ticket } from "./ticket.js";

export default defineConfig({
  // The first root that has a template wins, so the app can replace any file of the library.
  roots: ["prompts", "library"],
  out: "prompts.gen.ts",
  // Templates declare `ticket: Ticket`. That validates each render, types each call, and lets `check` verify each field.
  schemas: { Ticket },
  // No token is shorter than a byte, so this never counts too few. Your model's own tokenizer would fit more in.
  countTokens: (text) => new TextEncoder().encode(text).length,
  filters: {
    /** Masks whatever looks like a card number, so that it never reaches a model. */
    redact: (text: string) => text.replace(/\b\d(?:[ -]?\d){12,18}\b/g, "[card number]"),
  },
  globals: {
    company: { name: "Example Store", returnDays: 30, timezone: "Europe/Berlin" },
  },
});
