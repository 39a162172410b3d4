// The types of what a render returns and reports.

/** What a `{% cache %}` sets on the part, or the history entry, before it. */
export interface CacheMark {
  cache?: true;
  /** Set beside `cache` by `{% cache "1h" %}`. */
  cacheTtl?: "1h";
}

/** Text that a template wrote. */
export interface TextPart extends CacheMark {
  type: "text";
  text: string;
}

/** What a `{% media %}` tag named: a URL or a data URL. Bytes become a data URL. */
export interface MediaPart extends CacheMark {
  type: "media";
  url: string;
  mediaType?: string;
}

export type Part = TextPart | MediaPart;

/** A message that a template wrote. A `system` message is always the first, and holds only text. */
export interface Message {
  role: "system" | "user" | "assistant";
  content: Part[];
}

/** One entry of a `{% history %}` list. */
export interface HistoryMessage<Raw = unknown> extends CacheMark {
  /**
   * The entry's own `role`, never `system` or `developer`. One with none gets `user`, `assistant`
   * or `tool`.
   */
  role: string;
  /** The caller's own object, untouched. */
  raw: Raw;
}

/** What `renderMessages` and `onRender` both say of a render. */
export interface RenderFacts {
  /** The prompt's name, however the call spelled it. */
  name: string;
  /** A hash of every file that the prompt can reach. It does not depend on the inputs. */
  hash: string;
  /** What the result counts. It is there only if the call has `maxTokens`. */
  tokens?: number;
  /** What `maxTokens` took out, in the order of the text. It is there whenever `tokens` is. */
  dropped?: DroppedBlock[];
}

/** A `priority` block that a budget dropped, or whose history it shortened. */
export interface DroppedBlock {
  /** The path of the file that has its tag. */
  file: string;
  /** The tag's line, from 1. */
  line: number;
  /** The count of what it lost. A block inside it has an entry of its own. */
  tokens: number;
}

/** What `onRender` gets. */
export interface RenderReport extends RenderFacts {
  /** The call's variants that chose a file which the prompt can reach, in the call's order. */
  variants: string[];
}

/** What `renderMessages` returns. */
export interface RenderResult<Raw = never, Meta = Record<string, unknown>>
  extends RenderedMessages<Raw, Meta>, RenderFacts {}

/** The part of a result that the provider adapters take. `Raw` is a history entry's type. */
export interface RenderedMessages<Raw = never, Meta = Record<string, unknown>> {
  messages: (Message | HistoryMessage<Raw>)[];
  /** The front matter apart from `inputs`: the prompt's, laid over the system prompt's. */
  meta: Meta;
}
