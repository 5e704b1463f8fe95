// A seeded linear congruential generator: the same seed deals the same game everywhere.
export function seeded(seed) {
  const random = () => {
    random.state = (Math.imul(random.state, 1664525) + 1013904223) >>> 0;
    return random.state / 2 ** 32;
  };
  random.state = Math.imul(seed + 1, 2654435761) >>> 0;
  return random;
}
