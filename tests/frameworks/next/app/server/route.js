import * as promptree from "promptree";
import { runSuite } from "../../suite.js";

export function GET() {
  return Response.json(runSuite(promptree));
}
