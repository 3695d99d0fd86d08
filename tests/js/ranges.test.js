import assert from "node:assert/strict";
import { test } from "node:test";
import { add, covers, remove, size } from "../../static/js/gist/ranges.js";
import { seededIntegers } from "./random.js";

const LENGTH = 24;
const offsetsIn = ([from, to]) => Array.from({ length: to - from }, (_, step) => from + step);

// Makes random edits both to ranges and to a plain set of offsets, and checks after each.
function afterEachRandomEdit(check) {
  const below = seededIntegers(1);
  const randomRange = () => {
    const from = below(LENGTH);
    return [from, from + 1 + below(Math.min(8, LENGTH - from))];
  };
  for (let sequence = 0; sequence < 100; sequence += 1) {
    let ranges = [];
    const offsets = new Set();
    for (let step = 0; step < 20; step += 1) {
      const range = randomRange();
      const isAdding = below(2) === 1;
      // Frozen, because the undo history holds on to earlier ranges.
      const before = Object.freeze(ranges.map(Object.freeze));
      ranges = isAdding ? add(before, range) : remove(before, range);
      for (const offset of offsetsIn(range)) offsets[isAdding ? "add" : "delete"](offset);
      check(ranges, offsets, randomRange());
    }
  }
}

test("ranges hold exactly the offsets that were added and not removed", () => {
  afterEachRandomEdit((ranges, offsets) => {
    assert.deepEqual(new Set(ranges.flatMap(offsetsIn)), offsets);
    assert.equal(size(ranges), offsets.size);
  });
});

test("ranges stay sorted, and are never empty or touching", () => {
  afterEachRandomEdit((ranges) => {
    const edges = ranges.flat();
    assert.ok(
      edges.every((edge, index) => index === 0 || edges[index - 1] < edge),
      JSON.stringify(ranges),
    );
  });
});

test("a range is covered when each of its offsets is held", () => {
  afterEachRandomEdit((ranges, offsets, range) => {
    assert.equal(
      covers(ranges, range),
      offsetsIn(range).every((offset) => offsets.has(offset)),
    );
  });
});
