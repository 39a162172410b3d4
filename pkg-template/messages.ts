/** Text that a template wrote. */
export interface TextPart {
  type: "text";
  text: string;
  /** Set on the part before a `{% cache %}`. */
  cache?: true;
}

/** What a `{% media %}` tag named: a URL or a data URL. */
export interface MediaPart {
  type: "media";
  url: string;
  mediaType?: string;
  /** Set on the part before a `{% cache %}`. */
  cache?: true;
}

export type Part = TextPart | MediaPart;

/** A message that a template wrote. A `system` message is always the first, and holds only text. */
export interface Message {
  role: "system" | "user" | "assistant";
  content: Part[];
}

/** One entry of a `{% history %}` list. */
export interface HistoryMessage<Raw = unknown> {
  /** The entry's own `role`, never `system` or `developer`. A Responses API item gets `assistant` or `tool`. */
  role: string;
  /** The caller's own object, untouched. */
  raw: Raw;
  /** Set on the last entry before a `{% cache %}`. */
  cache?: true;
}

/** What `renderMessages` returns. `Raw` is the type of the history's entries. */
export interface RenderedMessages<Raw = never> {
  messages: (Message | HistoryMessage<Raw>)[];
  /** The front matter apart from `inputs`: the prompt's, laid over the system prompt's. */
  meta: Record<string, unknown>;
}
