export const text = (text) => ({ type: "text", text });
export const media = (url, mediaType) => ({ type: "media", url, ...(mediaType && { mediaType }) });
export const cached = (partOrEntry) => ({ ...partOrEntry, cache: true });
export const cachedAnHour = (partOrEntry) => ({ ...cached(partOrEntry), cacheTtl: "1h" });

export const system = (...content) => ({ role: "system", content });
export const user = (...content) => ({ role: "user", content });
export const assistant = (...content) => ({ role: "assistant", content });
export const history = (raw) => ({ role: raw.role, raw });

/** Frozen throughout, so a conversion that changes its argument throws. */
export const rendered = (...messages) => freeze({ messages, meta: { temperature: 0.5 } });

function freeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

function inline(type, bytes) {
  const base64 = Buffer.from(bytes, "latin1").toString("base64");
  return { base64, url: `data:${type};base64,${base64}` };
}

export const PNG = inline("image/png", "\x89PNG\r\n\x1a\n");
export const PDF = inline("application/pdf", "%PDF-1.7");
export const WAV = inline("audio/wav", "RIFF");
export const MP3 = inline("audio/mpeg", "ID3");
export const NOTE = { text: "café 1", url: "data:text/plain,caf%C3%A9%201", base64: "Y2Fmw6kgMQ==" };

export const PHOTO_URL = "https://files.invalid/photo.jpg?size=2";
export const REPORT_URL = "https://files.invalid/report.pdf";
export const UNTYPED_URL = "https://files.invalid/42";

export const PLAIN = rendered(
  system(text("Be brief.")),
  user(text("One?")),
  assistant(text("1")),
  user(text("Two?")),
);

export const MARKED = rendered(
  system(cached(text("Rules.")), text("\n\nToday.")),
  user(cached(media(PNG.url)), text("One?")),
  assistant(cached(text("1"))),
  user(cached(text("Document.")), text("\nTwo?")),
);
