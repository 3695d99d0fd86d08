// Pair review. The next card shows at once; if saving fails, the unsaved one comes back.
import { bindKey } from "../shared/keys.js";
import { openOutbox, readRemarks, showFailure, showRefusal, showRemarks } from "../shared/requests.js";
import * as stopwatch from "../shared/stopwatch.js";
import * as view from "./drawing.js";
import { applyChoice, expectedQueue, queueAfterReply } from "./queue.js";
import * as recut from "./recut.js";

// Nobody reads a card in less; a press that soon was meant for the card before.
const SEEN_AFTER_MS = 150;
// A card that comes back unasked takes longer to notice.
const NOTICED_AFTER_MS = 500;
const REFRESH_MS = 30000;

const byId = (id) => document.getElementById(id);
const outbox = openOutbox(byId("review").dataset.url, handleReply);
let queue = JSON.parse(byId("queue-data").textContent);
// The card being decided stays, so that a key never lands on one that was swapped in.
let current = null;
// The card on screen: the current one, or an unsaved one in front of it.
let shown = null;
let recent = [];
// Undos that wait until the server has said what comes before in the history.
let pendingUndos = 0;
// Cards whose undo was refused. Going back passes over them.
const refusedUndos = new Set();
let seenTimer;
let refreshing = false;

function handleReply({ data, refused }, entry) {
  if (data) queue = queueAfterReply(queue, data, entry?.card);
  else pendingUndos = 0;
  refreshing = Boolean(refused && entry);
  if (refused && entry) explainRefusal(refused, entry.card, entry.body.action);
  else if (refused) showRefusal(refused);
  if (refreshing) {
    const { id } = entry.card;
    if (entry.body.action === "undo") refusedUndos.add(id);
    queue = { ...queue, cards: queue.cards.filter((card) => card.id !== id) };
  }
  // After an undo, the server says whether the card is to be answered again.
  const isOver = entry?.card.id === current?.id && (refused || data?.cards.every(({ id }) => id !== current?.id));
  if (entry && isOver) current = null;
  draw();
  if (pendingUndos && !outbox.waiting.length) {
    pendingUndos -= 1;
    undo();
  }
}

function explainRefusal(reason, { cause, effect }, action) {
  showRefusal(`${reason} (${cause} → ${effect})`, action === "undo" ? gettext("Not undone.") : undefined);
}

function draw() {
  const expected = expectedQueue(
    queue,
    outbox.waiting.map(({ card }) => card),
  );
  recent = expected.recent.filter(({ id, locked }) => locked || !refusedUndos.has(id));
  const fresh = expected.cards.find(({ id }) => id === current?.id);
  current = current ? { ...(fresh ?? current), typed: current.typed } : expected.cards[0];
  const unsaved = outbox.failure && outbox.entriesOf(outbox.waiting[0].card).at(-1).card;
  const card = unsaved ?? current;
  if (card && card.id !== shown?.id) showCard(card, unsaved ? NOTICED_AFTER_MS : SEEN_AFTER_MS);
  shown = card;
  byId("card").hidden = !card;
  byId("returned").hidden = Boolean(unsaved) || card?.choice !== "skip";
  byId("nothing").hidden = Boolean(card);
  byId("saving").hidden = !outbox.waiting.length || Boolean(unsaved);
  showFailure(outbox);
  view.drawUnsavedChoice(unsaved ? card.choice : "");
  view.drawEmptyQueue(queue, outbox.waiting.length > 0 || refreshing);
  view.drawRecent(recent);
  view.drawProgress(queue.standing);
}

function showCard(card, seenAfter) {
  byId("recutting").close();
  if (current && shown?.id === current.id) current.typed = readRemarks();
  view.drawCard(card);
  showRemarks(card.typed ?? card);
  stopwatch.restart();
  const { dataset } = byId("card");
  delete dataset.seen;
  clearTimeout(seenTimer);
  seenTimer = setTimeout(() => (dataset.seen = ""), seenAfter);
}

function recordDecision(card, choice, extras = {}) {
  const [after, body] = applyChoice({ ...card, typed: undefined }, choice, { ...card, reason: "", ...extras });
  showRefusal("");
  refusedUndos.delete(card.id);
  const [first] = outbox.entriesOf(card);
  // A first answer that is undone unsaved is never sent: it could freeze a set before its undo came.
  if (outbox.failure && first && (choice || !(first.card.previous || card.previous))) {
    const { previous, reorders } = first.card;
    outbox.replace({ ...after, previous, reorders: reorders || after.reorders }, body);
  } else {
    outbox.add(after, body);
  }
  if (card.id === current?.id || after.reorders || !after.choice) current = null;
  if (!outbox.failure && card.id === shown?.id) shown = null;
  draw();
}

function choose(choice, extras) {
  if (!shown || !("seen" in byId("card").dataset)) return;
  const earlierSeconds = outbox.failure ? (outbox.waiting[0].body.seconds ?? 0) : 0;
  recordDecision(shown, choice, { ...readRemarks(), seconds: earlierSeconds + stopwatch.seconds(), ...extras });
}

// A comment written since the failure goes with the choice that is shown.
function retry() {
  const { comment, unsure } = readRemarks();
  const { action, cause, effect } = outbox.entriesOf(shown).at(-1).body;
  if (!shown.choice || (comment === shown.comment && unsure === shown.unsure)) outbox.send();
  else
    recordDecision(shown, shown.choice, {
      comment,
      unsure,
      reason: shown.reason,
      newCut: action === "recut" ? { cause, effect } : undefined,
    });
}

function useCut() {
  byId("recutting").close();
  const { cause, effect } = recut.cut();
  if (`${cause},${effect}` !== `${shown.cut}`) choose("bad_split", { newCut: { cause, effect } });
}

function undo() {
  const [last] = recent;
  if (outbox.failure) {
    if (last?.id === shown.id) recordDecision(last, "");
  } else if (outbox.waiting.length && (!last || outbox.waiting.some(({ card }) => card.reorders))) {
    pendingUndos += 1;
  } else if (last?.locked) {
    // Passing over it would undo an older decision than the one that was meant.
    pendingUndos = 0;
    explainRefusal(last.locked, last, "undo");
  } else if (last) {
    recordDecision(last, "");
  }
}

function changeRecentDecision(id, choice) {
  const card = recent.find((one) => one.id === id);
  if (card.choice !== choice) recordDecision(card, choice);
}

byId("review").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second half of a double click would fall on the next card.
  if (!button || event.detail > 1) return;
  if (button.dataset.choice) choose(button.dataset.choice);
  if (button.dataset.reason) choose("not_causal", { reason: button.dataset.reason });
  if (button.dataset.change) changeRecentDecision(Number(button.closest("li").dataset.id), button.dataset.change);
  if (button.id === "recut") recut.open(shown);
  if (button.id === "use-cut") useCut();
  if (button.id === "undo") undo();
  if (button.id === "retry") retry();
});
// The button is hidden while the list is empty, though older decisions may be on their way.
bindKey("u", (event) => void (event.repeat || undo()));
addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
setInterval(() => !document.hidden && !outbox.failure && stopwatch.seconds() < 600 && outbox.send(), REFRESH_MS);

draw();
if (outbox.waiting.length) outbox.send();
