import type { z } from "zod";
// `promptree bundle` writes this module, with the types of each prompt's inputs.
import { prompts } from "./prompts.gen.js";
import type { Ticket } from "./ticket.js";

const ticket: z.input<typeof Ticket> = {
  id: 4821,
  subject: "Order A-1042 has not arrived",
  openedAt: "2027-03-05T14:20:00Z",
  messages: [
    { author: "customer", body: "<p>My desk lamp was due on Monday &amp; it is now Friday.</p>" },
    { author: "support", body: "Sorry about that. We have asked the carrier to trace it." },
    { author: "customer", body: "If it is lost, refund my card 4242 4242 4242 4242." },
  ],
};

console.log(`--- System prompt ---\n${prompts.renderSystem("Tasks::SummarizeTicket", { ticket })}\n`);
console.log(`--- Prompt ---\n${prompts.render("Tasks::SummarizeTicket", { ticket, sentences: 2 })}`);
