import type { MediaPart } from "../../pkg-template/messages.js";
import { toJson } from "../../pkg-template/project/json-values.js";
import type { Marked, Tagged, TracedMessages } from "../../pkg-template/tools/types.js";
import { formatted } from "../json.js";
import { Icon } from "../widgets/icons.js";
import { counted } from "../wording.js";
import type { TracedMessage } from "../worker/protocol.js";
import { Card } from "./card.js";
import { droppablesIn, isDropped, tokensLost } from "./dropped.js";
import { linkTo, linkToTag } from "./source-links.js";
import { Pieces, PlainText } from "./pieces.js";
import { plainContentOf, textIn } from "./message-text.js";

const LONGEST_URL = 200;

function CacheMark({ after: { cache, cacheTtl, cacheDropped } }: { after: Marked }) {
  if (!cache) return null;
  const label = cacheTtl ? `Cache mark, ${cacheTtl}` : "Cache mark";
  const isLost = cacheDropped !== undefined;
  const title = isLost ? "Dropped with its block" : "A provider may cache everything up to here";
  return (
    <div class={isLost ? "cache dropped" : "cache"} title={title}>
      <Icon name="cache" />
      {isLost ? <del>{label}</del> : label}
    </div>
  );
}

/** Nothing is fetched. A data URL needs no request, and any other opens only when its link is followed. */
function Media({ part }: { part: MediaPart & Tagged }) {
  const { url, mediaType, source } = part;
  return (
    <div class={isDropped(part) ? "media dropped" : "media"}>
      {/^data:image\//i.test(url) ? <img src={url} alt="" {...linkTo(source)} /> : <Icon name="media" />}
      <span class="url" {...linkToTag(source)}>
        {url.length > LONGEST_URL ? `${url.slice(0, LONGEST_URL)}…` : url}
      </span>
      {mediaType && <span class="tag">{mediaType}</span>}
      {/^https?:\/\//i.test(url) && (
        <a href={url} target="_blank" rel="noreferrer">
          Open
        </a>
      )}
    </div>
  );
}

function Meta({ meta }: { meta: TracedMessages["meta"] }) {
  return (
    <dl class="meta" aria-label="Front matter">
      {Object.entries(meta).map(([key, value]) => (
        <div>
          <dt>{key}</dt>
          <dd>{typeof value === "string" ? value : toJson(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function noteOfLoss(message: TracedMessage): string | undefined {
  const droppables = droppablesIn(message);
  if (!droppables.some(isDropped)) return undefined;
  if ("raw" in message) return `dropped, ${counted(message.tokens!, "token")}`;
  return droppables.every(isDropped) ? "dropped" : "partly dropped";
}

export function Messages({ output, whitespace }: { output: TracedMessages; whitespace: boolean }) {
  const { messages, meta } = output;
  const droppedTokens = tokensLost(output);
  return (
    <>
      <Meta meta={meta} />
      {messages.length === 0 && <p class="empty">This renders no message.</p>}
      {messages.map((message) => (
        <Card
          title={message.role}
          tag={"raw" in message ? "history" : undefined}
          text={textIn(message)}
          note={noteOfLoss(message)}
        >
          {"raw" in message ? (
            <div class={isDropped(message) ? "history dropped" : "history"} {...linkToTag(message.source)}>
              <PlainText
                text={plainContentOf(message.raw) ?? formatted(message.raw)}
                whitespace={whitespace}
              />
              <CacheMark after={message} />
            </div>
          ) : (
            message.content.map((part) => (
              <>
                {part.type === "text" ? (
                  <Pieces pieces={part.pieces} droppedTokens={droppedTokens} whitespace={whitespace} />
                ) : (
                  <Media part={part} />
                )}
                <CacheMark after={part} />
              </>
            ))
          )}
        </Card>
      ))}
    </>
  );
}
