// Gives both sides the same time and the same random numbers.

/** The clock moves on by a millisecond after this many readings, so that a loop which waits for it ends. */
const READINGS_PER_TICK = 1000;

/** Takes over `Date` and `Math.random`. The function that it returns starts both anew. */
export function holdClock(time: number): () => void {
  let [readings, seed] = [0, 1];
  const now = (): number => time + Math.floor(readings++ / READINGS_PER_TICK);
  Date.now = now;
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (RealDate) => String(new RealDate(now())),
    construct: (RealDate, given, kind) =>
      Reflect.construct(RealDate, given.length > 0 ? given : [now()], kind),
  });
  // The Lehmer generator, whose products a double holds exactly.
  Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  return () => void ([readings, seed] = [0, 1]);
}
