/**
 * Samples each subject once in every round, so that a slow spell of the machine falls on all alike, and
 * returns each one's lower quartile. Noise only adds time, but the very least would leave out garbage collection.
 * @template Subject
 * @param {Subject[]} subjects
 * @param {number} rounds
 * @param {(subject: Subject) => Promise<number>} sample
 */
export async function interleave(subjects, rounds, sample) {
  const samples = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const order = [...subjects.keys()];
    // Changing direction keeps a subject from always running in the wake of the same other.
    if (round % 2 === 1) order.reverse();
    for (const index of order) samples[index].push(await sample(subjects[index]));
  }
  return samples.map((times) => times.sort((a, b) => a - b)[Math.floor((rounds - 1) / 4)]);
}

export function geometricMean(values) {
  if (values.length === 0) return undefined;
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
