// Base64 for bytes of any size, in every runtime.

/** A multiple of three, so that only the last chunk is padded, and few enough for arguments. */
const CHUNK_BYTES = 3 * 2048;

/** Encodes a chunk at a time, so that the result is the only large string. */
export function base64Of(bytes: Uint8Array): string {
  let base64 = "";
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    base64 += btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + CHUNK_BYTES)));
  }
  return base64;
}
