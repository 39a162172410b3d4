// Not in app/, where `next build --webpack` 16.5 fails on even an empty edge route.

import * as promptree from "promptree";
import { runSuite } from "../../suite.js";

export const config = { runtime: "edge" };

export default function handler() {
  return Response.json(runSuite(promptree));
}
