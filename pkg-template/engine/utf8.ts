// Stand-ins for TextEncoder and TextDecoder, which Jest's jsdom environment lacks.

class UriDecoder {
  decode(bytes: Uint8Array = new Uint8Array()): string {
    return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  }
}

class UriEncoder {
  encode(text: string): Uint8Array {
    return Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));
  }

  /** Unlike the real one, it needs a target that is large enough. */
  encodeInto(text: string, target: Uint8Array): TextEncoderEncodeIntoResult {
    const bytes = this.encode(text);
    target.set(bytes);
    return { read: text.length, written: bytes.length };
  }
}

export const Decoder = globalThis.TextDecoder ?? UriDecoder;
export const Encoder = globalThis.TextEncoder ?? UriEncoder;
