import type { MediaPart } from "../../pkg-template/messages.js";
import type { Span, TracedMessages } from "../../pkg-template/tools/types.js";
import { formatted } from "../json.js";
import { Icon } from "../widgets/icons.js";
import { Card } from "./card.js";
import { leadingTo, leadingToTag } from "./leading.js";
import { Pieces, PlainText } from "./pieces.js";
import { plainContentOf, textIn } from "./size.js";

const LONGEST_URL = 200;

function CacheMark({ ttl }: { ttl: string | undefined }) {
  return (
    <div class="cache" title="A provider may cache everything up to here">
      <Icon name="cache" />
      {ttl ? `Cache mark, ${ttl}` : "Cache mark"}
    </div>
  );
}

/** Nothing is fetched. A data URL needs no request, and any other opens only when its link is followed. */
function Media({ part: { url, mediaType, source } }: { part: MediaPart & { source: Span } }) {
  return (
    <div class="media">
      {/^data:image\//i.test(url) ? <img src={url} alt="" {...leadingTo(source)} /> : <Icon name="media" />}
      <span class="url" {...leadingToTag(source)}>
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
          <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Messages({
  output: { messages, meta },
  whitespace,
}: {
  output: TracedMessages;
  whitespace: boolean;
}) {
  return (
    <>
      <Meta meta={meta} />
      {messages.length === 0 && <p class="empty">This renders no message.</p>}
      {messages.map((message) => (
        <Card title={message.role} tag={"raw" in message ? "history" : undefined} text={textIn(message)}>
          {"raw" in message ? (
            <div class="history" {...leadingToTag(message.source)}>
              <PlainText
                text={plainContentOf(message.raw) ?? formatted(message.raw)}
                whitespace={whitespace}
              />
              {message.cache && <CacheMark ttl={message.cacheTtl} />}
            </div>
          ) : (
            message.content.map((part) => (
              <>
                {part.type === "text" ? (
                  <Pieces pieces={part.pieces} whitespace={whitespace} />
                ) : (
                  <Media part={part} />
                )}
                {part.cache && <CacheMark ttl={part.cacheTtl} />}
              </>
            ))
          )}
        </Card>
      ))}
    </>
  );
}
