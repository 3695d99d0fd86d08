// Sorted, disjoint [from, to) ranges.
export function add(ranges, [from, to]) {
  const touching = ranges.filter(([a, b]) => a <= to && from <= b);
  const joined = [Math.min(from, ...touching.map(([a]) => a)), Math.max(to, ...touching.map(([, b]) => b))];
  return [...ranges.filter((range) => !touching.includes(range)), joined].sort(([a], [b]) => a - b);
}

export function remove(ranges, [from, to]) {
  const pieces = ranges.flatMap(([a, b]) => [
    [a, Math.min(b, from)],
    [Math.max(a, to), b],
  ]);
  return pieces.filter(([a, b]) => a < b);
}

export function size(ranges) {
  return ranges.reduce((sum, [from, to]) => sum + to - from, 0);
}

export function covers(ranges, [from, to]) {
  return ranges.some(([a, b]) => a <= from && to <= b);
}
