import { openProject } from "promptree/node";

const prompts = await openProject(new URL(".", import.meta.url));

const ticket = {
  id: 4821,
  subject: "Order A-1042 has not arrived",
  messages: [
    { author: "customer", body: "<p>My desk lamp was due on Monday &amp; it is now Friday.</p>" },
    { author: "support", body: "Sorry about that. We have asked the carrier to trace it." },
    { author: "customer", body: "If it is lost, refund my card 4242 4242 4242 4242." },
  ],
};

console.log(`--- System prompt ---\n${prompts.renderSystem("Tasks::SummarizeTicket", { ticket })}\n`);
console.log(`--- Prompt ---\n${prompts.render("Tasks::SummarizeTicket", { ticket, sentences: 2 })}`);
