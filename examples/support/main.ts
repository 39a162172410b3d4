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

const chat = prompts.renderMessages(
  "conversations/help_chat",
  {
    articles: [{ title: "Damaged items", body: "We replace damaged items free of charge." }],
    turns: ticket.messages.slice(0, 2).map(({ author, body }) => ({
      role: author === "customer" ? "user" : "assistant",
      content: body,
    })),
    question: "Meine Tasse ist zerbrochen. Was nun?",
  },
  // The variant chooses `_tone.prompt+de.jinja`, and the budget drops `priority` blocks until the chat fits.
  { variants: ["de"], maxTokens: 650 },
);

console.log(`\n--- A chat in German, cut to ${chat.tokens} tokens ---`);
for (const { file, line, tokens } of chat.dropped ?? []) console.log(`Dropped ${tokens} at ${file}:${line}`);
