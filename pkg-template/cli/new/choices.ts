// What `new` can scaffold. The usage lists these without loading the rest of the command.

export const KINDS = ["task", "agent", "conversation"] as const;
export const FORMATS = ["text", "html", "json"] as const;
