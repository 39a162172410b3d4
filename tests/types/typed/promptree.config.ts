import { type } from "arktype";
import { defineConfig } from "promptree";
import * as v from "valibot";
import { z } from "zod";

function either(value: string): string;
function either(value: number): string;
function either(value: string | number): string {
  return String(value);
}

export default defineConfig({
  filters: {
    money: (amount: number, currency: "EUR" | "USD") => `${amount} ${currency}`,
    orDash: (text: string | null) => text ?? "-",
    pad: (text, { width }: { width: number }) => String(text).padEnd(width),
    year: (date: Date) => date.getUTCFullYear(),
    untyped: (value) => value,
    either,
  },
  schemas: {
    Ticket: z.object({
      subject: z.string(),
      priority: z.enum(["low", "high"]).default("low"),
      tags: z.string().transform((text) => text.split(",")),
    }),
    Event: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("paid"), amount: z.number() }),
      z.object({ kind: z.literal("left") }),
    ]),
    Customer: v.object({ name: v.string(), plan: v.optional(v.picklist(["free", "team"]), "free") }),
    Tone: v.optional(v.string(), "kind"),
    Agent: type({ id: "number" }),
  },
});
