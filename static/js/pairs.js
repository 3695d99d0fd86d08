// Pair review. The next card shows at once; if saving fails, the unsaved one comes back.
import { Outbox } from "./outbox.js";
import * as view from "./pair_view.js";
import * as recut from "./recut.js";
import { newKey, remarks, showFailure, showRefusal, showRemarks } from "./requests.js";
import * as stopwatch from "./stopwatch.js";

// Nobody reads a card in less; a press that soon was meant for the card before.
const SEEN_AFTER_MS = 150;
const REFRESH_MS = 30000;
const RECENT = 5;

const byId = (id) => document.getElementById(id);
const { url, member } = byId("review").dataset;
const outbox = new Outbox(url, `riyu-outbox-${member}`, hear);
let hand = JSON.parse(byId("hand").textContent);
let queue = hand.cards.filter((card) => !outbox.holds(card));
let recent = hand.recent;
let shown = null;
let seenTimer;
let refreshing = false;

function hear({ data, refused }, card) {
  if (refused) {
    showRefusal(refused);
    queue = queue.filter((other) => other.id !== card?.id);
  }
  refreshing = Boolean(refused && card);
  if (data) {
    hand = data;
    // The card on screen stays, so that a key never lands on one that was swapped in.
    const kept = queue.filter((one, place) => place === 0 || outbox.holds(one));
    const isNew = (one) => !outbox.holds(one) && !kept.some((other) => other.id === one.id);
    queue = [...kept, ...hand.cards.filter(isNew)];
    if (!outbox.waiting.length) recent = hand.recent;
  }
  draw();
}

function draw() {
  const unsaved = outbox.failure && outbox.waiting[0];
  const card = unsaved ? unsaved.card : queue[0];
  if (card?.id !== shown?.id && card) present(card);
  shown = card;
  byId("card").hidden = !card;
  byId("nothing").hidden = Boolean(card);
  byId("saving").hidden = !outbox.waiting.length || Boolean(unsaved);
  showFailure(outbox.failure);
  view.drawKeptChoice(unsaved ? card.choice : "");
  view.drawNothing(hand, outbox.waiting.length > 0 || refreshing);
  view.drawRecent(unsaved ? hand.recent : recent);
  view.drawStanding(hand.standing);
}

function present(card) {
  view.drawCard(card);
  showRemarks(card);
  stopwatch.restart();
  const { dataset } = byId("card");
  delete dataset.seen;
  clearTimeout(seenTimer);
  seenTimer = setTimeout(() => (dataset.seen = ""), SEEN_AFTER_MS);
}

function record(card, choice, extras = {}) {
  const action = { skip: "skip", "": "undo" }[choice] ?? "answer";
  const { comment, unsure, seconds, newCut } = { ...card, ...extras };
  const after = { ...card, choice, comment, unsure, revision: card.revision + 1 };
  const label = action === "answer" ? choice : "";
  showRefusal("");
  const body = { key: newKey(), revision: card.revision, action, label, comment, unsure, seconds };
  outbox.add(after, newCut ? { ...body, action: "recut", ...newCut } : body);
  return after;
}

function choose(choice, newCut) {
  if (outbox.failure) return outbox.send();
  if (!queue.length || !("seen" in byId("card").dataset)) return;
  const card = record(queue.shift(), choice, { ...remarks(), seconds: stopwatch.seconds(), newCut });
  // The server puts the new pair first in the next hand.
  if (newCut) queue = queue.filter((other) => outbox.holds(other));
  recent = [card, ...recent.filter((other) => other.id !== card.id)].slice(0, RECENT);
  draw();
}

function useCut() {
  byId("recutting").close();
  const { cause, effect } = recut.cut();
  if (`${cause},${effect}` !== `${shown.cut}`) choose("bad_split", { cause, effect });
}

function undo() {
  if (outbox.failure || !recent.length) return;
  queue.unshift(record(recent[0], ""));
  recent = recent.slice(1);
  draw();
}

function change(id, choice) {
  if (outbox.failure) return;
  recent = recent.map((card) => (card.id === id && card.choice !== choice ? record(card, choice) : card));
  draw();
}

byId("review").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second half of a double click would fall on the next card.
  if (!button || event.detail > 1) return;
  if (button.dataset.choice) choose(button.dataset.choice);
  if (button.dataset.change) change(Number(button.closest("li").dataset.id), button.dataset.change);
  if (button.id === "recut" && !outbox.failure) recut.open(shown);
  if (button.id === "use-cut") useCut();
  if (button.id === "undo") undo();
  if (button.id === "retry") outbox.send();
});
addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
setInterval(() => !document.hidden && !outbox.failure && stopwatch.seconds() < 600 && outbox.send(), REFRESH_MS);

draw();
if (outbox.waiting.length) outbox.send();
