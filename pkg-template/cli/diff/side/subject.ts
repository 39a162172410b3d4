/** A prompt under one choice of variants. */
export interface Subject {
  name: string;
  variants: string[];
}
