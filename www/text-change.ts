export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** The one change that turns `before` into `after`, and leaves alone what they share at each end. */
export function changeBetween(before: string, after: string): Change {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
