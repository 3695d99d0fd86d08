import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { setImmediate as letPromisesRun } from "node:timers/promises";
import { Outbox } from "../../static/js/shared/outbox.js";

// Node 18 has no such global.
globalThis.crypto ??= webcrypto;

const SAVED = { data: { revision: 1 } };
const FAILED = { failed: "The server cannot be reached." };
const answer = (label, seconds = 1) => ({ action: "answer", label, revision: 0, seconds });

function newStorage() {
  const items = new Map();
  return {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => items.set(name, value),
    removeItem: (name) => items.delete(name),
  };
}

// An outbox whose requests wait until the test replies to them.
function openTab(storage = newStorage()) {
  const [requests, replies] = [[], []];
  const post = (path, body) => new Promise((resolve) => requests.push({ path, body: structuredClone(body), resolve }));
  const outbox = new Outbox({ storage, name: "outbox", post, onReply: (outcome) => replies.push(outcome) });
  async function reply(outcome) {
    requests.at(-1).resolve(outcome);
    await letPromisesRun();
  }
  return { outbox, storage, requests, replies, reply, paths: () => requests.map(({ path }) => path) };
}

test("decisions go one at a time, in order, and leave the storage once saved", async () => {
  const { outbox, storage, reply, paths } = openTab();
  outbox.add({ id: 1 }, answer("causal"));
  outbox.add({ id: 2 }, answer("causal"));
  assert.deepEqual(paths(), [1]);
  await reply(SAVED);
  await reply(SAVED);
  assert.deepEqual(paths(), [1, 2]);
  assert.equal(storage.getItem("outbox"), null);
});

test("a second decision on a card follows on from the first", () => {
  const { outbox } = openTab();
  outbox.add({ id: 1 }, answer("causal"));
  outbox.add({ id: 1 }, answer("not_causal"));
  assert.deepEqual(
    outbox.waiting.map(({ body }) => body.revision),
    [0, 1],
  );
  assert.equal(outbox.count, 1);
});

test("a failed decision outlasts its tab, and is sent again with the same key", async () => {
  const closed = openTab();
  closed.outbox.add({ id: 1 }, answer("causal"));
  await closed.reply(FAILED);
  assert.equal(closed.outbox.failure, FAILED);
  const opened = openTab(closed.storage);
  opened.outbox.send();
  assert.match(opened.requests[0].body.key, /^[0-9a-f]{32}$/);
  assert.deepEqual(opened.requests[0].body, closed.requests[0].body);
});

test("the same choice after a failure is a retry, and another choice replaces it", async () => {
  const { outbox, requests, reply } = openTab();
  outbox.add({ id: 1 }, answer("causal"));
  await reply(FAILED);
  outbox.replace({ id: 1 }, answer("causal", 9));
  await reply(FAILED);
  outbox.replace({ id: 1 }, answer("not_causal"));
  await reply(SAVED);
  const [first, retry, replacement] = requests.map(({ body }) => body);
  assert.deepEqual(retry, first);
  assert.deepEqual([replacement.label, replacement.replaces], ["not_causal", [first.key]]);
  assert.deepEqual([outbox.failure, outbox.count], [null, 0]);
});

test("the reply to a decision that was replaced on its way is ignored", async () => {
  const { outbox, requests, replies, reply } = openTab();
  outbox.add({ id: 1 }, answer("causal"));
  outbox.replace({ id: 1 }, answer("not_causal"));
  outbox.add({ id: 1 }, answer("bad_split"));
  await reply(SAVED);
  assert.deepEqual(replies, []);
  await reply({ data: { revision: 2 } });
  const sent = requests.map(({ body }) => `${body.label} ${body.revision}`);
  assert.deepEqual(sent, ["causal 0", "not_causal 0", "bad_split 2"]);
});

test("a refusal drops that card's decisions only, and fresh cards are asked for at the end", async () => {
  const { outbox, reply, paths } = openTab();
  for (const id of [1, 2, 1]) outbox.add({ id }, answer("causal"));
  await reply({ refused: "It was settled." });
  await reply({ refused: "It was settled." });
  assert.deepEqual(paths(), [1, 2, "refresh"]);
});

test("one tab leaves another tab's decisions in the storage", async () => {
  const first = openTab();
  const second = openTab(first.storage);
  first.outbox.add({ id: 1 }, answer("causal"));
  second.outbox.add({ id: 2 }, answer("causal"));
  await first.reply(SAVED);
  assert.deepEqual(openTab(first.storage).outbox.waiting, second.outbox.waiting);
});

test("a damaged or full storage does not stop decisions being sent", async () => {
  const setItem = () => {
    throw new Error("The quota is exceeded.");
  };
  const { outbox, reply, replies } = openTab({ ...newStorage(), getItem: () => "[{", setItem });
  outbox.add({ id: 1 }, answer("causal"));
  await reply(SAVED);
  assert.deepEqual(replies, [SAVED]);
});
