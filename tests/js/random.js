// Seeded whole numbers for property tests, so that a failure can be repeated.
export function seededIntegers(seed) {
  let state = seed;
  // Gives a number from 0 to `limit - 1`, by a linear congruential generator.
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
