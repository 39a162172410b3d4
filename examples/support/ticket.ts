import { z } from "zod";

export const Ticket = z.object({
  id: z.int(),
  subject: z.string(),
  openedAt: z.iso.datetime(),
  channel: z.enum(["email", "chat"]).default("email"),
  messages: z.array(z.object({ author: z.enum(["customer", "support"]), body: z.string() })),
});
