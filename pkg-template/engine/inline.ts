/** Compiles a module that the build has inlined, so that no runtime needs configuring. */
export function compileInline(base64: string): WebAssembly.Module {
  // Named through `globalThis`, so that no bundler adds a polyfill for it.
  const { Buffer } = globalThis as Partial<typeof globalThis>;
  if (Buffer) return new WebAssembly.Module(Buffer.from(base64, "base64"));
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new WebAssembly.Module(bytes);
}
