import { transform } from "sucrase";

/** TypeScript as JavaScript, with its layout and comments kept. */
export function stripTypes(source: string): string {
  return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
}
