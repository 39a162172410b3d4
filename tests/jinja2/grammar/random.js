/** A source of choices that depends on the seed alone. */
export function createRandom(seed) {
  let state = seed >>> 0;

  // Hashing a counter keeps the sequences of neighbouring seeds unlike each other.
  function fraction() {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  const number = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  const pick = (items) => items[number(0, items.length - 1)];
  return {
    number,
    pick,
    chance: (share) => fraction() < share,
    list: (least, most, make) => Array.from({ length: number(least, most) }, make),

    /** Calls one of the `[weight, make]` rules. A weight of 0 or false rules it out. */
    choose(rules) {
      let left = fraction() * rules.reduce((sum, [weight]) => sum + weight, 0);
      const [, make] = rules.find(([weight]) => (left -= weight) < 0);
      return make();
    },
  };
}
