/** The type of a URL that names none. The APIs fetch an image without being told its format. */
export const ANY_IMAGE = "image/*";

export const PDF = "application/pdf";

/** A type's first extension is the one that a file made from it gets. */
const EXTENSIONS = new Map<string, string[]>([
  ["image/avif", ["avif"]],
  ["image/bmp", ["bmp"]],
  ["image/gif", ["gif"]],
  ["image/heic", ["heic"]],
  ["image/heif", ["heif"]],
  ["image/jpeg", ["jpg", "jpeg"]],
  ["image/png", ["png"]],
  ["image/svg+xml", ["svg"]],
  ["image/tiff", ["tiff", "tif"]],
  ["image/webp", ["webp"]],
  ["audio/aac", ["aac"]],
  ["audio/aiff", ["aiff"]],
  ["audio/flac", ["flac"]],
  ["audio/mp4", ["m4a"]],
  ["audio/mpeg", ["mp3"]],
  ["audio/ogg", ["ogg", "opus"]],
  ["audio/wav", ["wav"]],
  ["audio/webm", ["weba"]],
  ["video/mp4", ["mp4"]],
  ["video/mpeg", ["mpeg", "mpg"]],
  ["video/quicktime", ["mov"]],
  ["video/webm", ["webm"]],
  ["text/csv", ["csv"]],
  ["text/html", ["html", "htm"]],
  ["text/markdown", ["md"]],
  ["text/plain", ["txt"]],
  ["text/xml", ["xml"]],
  ["application/json", ["json"]],
  [PDF, ["pdf"]],
  ["application/msword", ["doc"]],
  ["application/rtf", ["rtf"]],
  ["application/vnd.ms-excel", ["xls"]],
  ["application/vnd.ms-powerpoint", ["ppt"]],
  ["application/vnd.oasis.opendocument.text", ["odt"]],
  ["application/vnd.openxmlformats-officedocument.presentationml.presentation", ["pptx"]],
  ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ["xlsx"]],
  ["application/vnd.openxmlformats-officedocument.wordprocessingml.document", ["docx"]],
  ["application/zip", ["zip"]],
]);

const ALIASES = new Map([
  ["application/xml", "text/xml"],
  ["audio/m4a", "audio/mp4"],
  ["audio/mp3", "audio/mpeg"],
  ["audio/wave", "audio/wav"],
  ["audio/x-m4a", "audio/mp4"],
  ["audio/x-wav", "audio/wav"],
  ["image/jpg", "image/jpeg"],
]);

const WEB_IMAGES = ["image/jpeg", "image/png", "image/gif", "image/webp"] as const;

/** The image formats that OpenAI and Anthropic read. */
export type WebImage = (typeof WEB_IMAGES)[number];

/** The spelling that the APIs expect: lower case, with no parameters. */
export function canonicalType(written: string): string {
  const type = written
    .replace(/[;,].*/s, "")
    .trim()
    .toLowerCase();
  return ALIASES.get(type) ?? type;
}

export function typeOfPath(path: string): string | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return [...EXTENSIONS].find(([, extensions]) => extensions.includes(extension))?.[0];
}

export function extensionOf(type: string): string | undefined {
  return EXTENSIONS.get(type)?.[0];
}

export function isWebImage(type: string): type is WebImage {
  return WEB_IMAGES.some((image) => image === type);
}

export function isText(type: string): boolean {
  return type.startsWith("text/") || type === "application/json";
}

export function isOfficeDocument(type: string): boolean {
  return EXTENSIONS.has(type) && /^application\/(msword|rtf|vnd\.)/.test(type);
}
