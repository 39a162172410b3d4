import { loadPrompts } from "promptree/node";

export function GET() {
  return new Response(loadPrompts().render("greet", { name: "Zoë" }));
}
