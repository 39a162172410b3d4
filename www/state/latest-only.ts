/** Runs `job` one at a time. Any number of calls during a run make one more run after it. */
export function latestOnly(job: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let waiting = false;
  const run = (): Promise<void> => {
    waiting = false;
    return job();
  };
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}
