import { createLibrary } from "../cases/library.js";
import { adapterOf, nameOf, sourcesFor } from "../engines/index.js";

/** What `renderEach` takes, for an engine and so many templates. */
export async function libraryJob(runtime, engine, count, sections) {
  const { templates, inputs } = createLibrary(count, sections);
  return {
    adapter: await runtime.locate(adapterOf(engine)),
    sources: sourcesFor(engine, templates),
    names: Object.keys(templates).map(nameOf),
    inputs,
  };
}
