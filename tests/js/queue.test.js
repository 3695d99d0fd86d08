import assert from "node:assert/strict";
import { test } from "node:test";
import { queueAfterReply } from "../../static/js/causal/queue.js";

const saved = { id: 1, choice: "causal", revision: 2 };
const before = { cards: [{ id: 1 }, { id: 2 }], recent: [], standing: { done: 4, left: 2, skipped: 1, assigned: 1 } };
const reply = { revision: 1, cards: [{ id: 2 }] };

test("a first answer is counted once, even if it is sent again", () => {
  const after = queueAfterReply(before, reply, saved);
  assert.deepEqual(after, {
    cards: reply.cards,
    recent: [{ ...saved, revision: 1 }],
    standing: { done: 5, left: 1, skipped: 1, assigned: 0 },
  });
  assert.deepEqual(queueAfterReply(after, reply, saved), after);
});

test("the server's own count wins", () => {
  const full = { ...reply, recent: [], standing: { done: 9 } };
  assert.equal(queueAfterReply(before, full, saved), full);
});
