import { transcriptPieces } from "../../pkg-template/changes/transcript.js";
import { counted } from "../wording.js";
import type { Output } from "../worker/protocol.js";
import { Card } from "./card.js";
import { Pieces } from "./pieces.js";

export function TextView({
  output: { system, prompt, messages },
  whitespace,
}: {
  output: Output;
  whitespace: boolean;
}) {
  if (!system) {
    return (
      <div class="card">
        <Pieces pieces={transcriptPieces(messages)} whitespace={whitespace} />
      </div>
    );
  }
  return (
    <>
      {Object.entries({ "renderSystem()": system, "render()": prompt }).map(
        ([call, trace]) =>
          trace && (
            <Card
              title={call}
              text={trace.text}
              tag={trace.tokens === undefined ? undefined : counted(trace.tokens, "token")}
            >
              <Pieces pieces={trace.pieces} whitespace={whitespace} />
            </Card>
          ),
      )}
    </>
  );
}
