// Pair review. The next card shows at once; if saving fails, the unsaved one comes back.
import { bind } from "../shared/keys.js";
import { decided, expected } from "./queue.js";
import * as view from "./drawing.js";
import * as recut from "./recut.js";
import { openOutbox, remarks, showFailure, showRefusal, showRemarks } from "../shared/requests.js";
import * as stopwatch from "../shared/stopwatch.js";

// Nobody reads a card in less; a press that soon was meant for the card before.
const SEEN_AFTER_MS = 150;
// A card that comes back unasked takes longer to notice.
const NOTICED_AFTER_MS = 500;
const REFRESH_MS = 30000;

const byId = (id) => document.getElementById(id);
const outbox = openOutbox(byId("review").dataset.url, hear);
let hand = JSON.parse(byId("hand").textContent);
// The card being decided stays, so that a key never lands on one that was swapped in.
let current = null;
// The card on screen: the current one, or an unsaved one in front of it.
let shown = null;
let recent = [];
// Undos that wait until the server has said what comes before in the history.
let undosAsked = 0;
// Cards whose undo was refused. Going back passes over them.
const passed = new Set();
let seenTimer;
let refreshing = false;

function hear({ data, refused }, entry) {
  if (data) hand = data;
  else undosAsked = 0;
  refreshing = Boolean(refused && entry);
  if (refused) showRefusal(entry ? `${refused} (${entry.card.cause} → ${entry.card.effect})` : refused);
  if (refreshing) {
    const { id } = entry.card;
    if (entry.body.action === "undo") passed.add(id);
    hand = { ...hand, cards: hand.cards.filter((card) => card.id !== id) };
  }
  // After an undo, the server says whether the card is to be answered again.
  const isOver = entry?.card.id === current?.id && (refused || data?.cards.every(({ id }) => id !== current?.id));
  if (entry && isOver) current = null;
  draw();
  if (undosAsked && !outbox.waiting.length) {
    undosAsked -= 1;
    undo();
  }
}

function draw() {
  const now = expected(hand, outbox.waiting.map(({ card }) => card));
  recent = now.recent.filter(({ id }) => !passed.has(id));
  const fresh = now.cards.find(({ id }) => id === current?.id);
  current = current ? { ...(fresh ?? current), typed: current.typed } : now.cards[0];
  const unsaved = outbox.failure && outbox.entriesOf(outbox.waiting[0].card).at(-1).card;
  const card = unsaved ?? current;
  if (card && card.id !== shown?.id) present(card, unsaved ? NOTICED_AFTER_MS : SEEN_AFTER_MS);
  shown = card;
  byId("card").hidden = !card;
  byId("returned").hidden = Boolean(unsaved) || card?.choice !== "skip";
  byId("nothing").hidden = Boolean(card);
  byId("saving").hidden = !outbox.waiting.length || Boolean(unsaved);
  showFailure(outbox);
  view.drawKeptChoice(unsaved ? card.choice : "");
  view.drawNothing(hand, outbox.waiting.length > 0 || refreshing);
  view.drawRecent(recent);
  view.drawStanding(hand.standing);
}

function present(card, seenAfter) {
  byId("recutting").close();
  if (current && shown?.id === current.id) current.typed = remarks();
  view.drawCard(card);
  showRemarks(card.typed ?? card);
  stopwatch.restart();
  const { dataset } = byId("card");
  delete dataset.seen;
  clearTimeout(seenTimer);
  seenTimer = setTimeout(() => (dataset.seen = ""), seenAfter);
}

function record(card, choice, extras = {}) {
  const [after, body] = decided({ ...card, typed: undefined }, choice, { ...card, ...extras });
  showRefusal("");
  passed.delete(card.id);
  if (outbox.failure && choice && outbox.entriesOf(card).length) {
    const { previous, reorders } = outbox.entriesOf(card)[0].card;
    outbox.replace({ ...after, previous, reorders: reorders || after.reorders }, body);
  } else {
    outbox.add(after, body);
  }
  if (card.id === current?.id || after.reorders || !after.choice) current = null;
  if (!outbox.failure && card.id === shown?.id) shown = null;
  draw();
}

function choose(choice, newCut) {
  if (!shown || !("seen" in byId("card").dataset)) return;
  const spent = outbox.failure ? (outbox.waiting[0].body.seconds ?? 0) : 0;
  record(shown, choice, { ...remarks(), seconds: spent + stopwatch.seconds(), newCut });
}

// A comment written since the failure goes with the choice that is shown.
function retry() {
  const { comment, unsure } = remarks();
  const { action, cause, effect } = outbox.entriesOf(shown).at(-1).body;
  if (!shown.choice || (comment === shown.comment && unsure === shown.unsure)) outbox.send();
  else record(shown, shown.choice, { comment, unsure, newCut: action === "recut" ? { cause, effect } : undefined });
}

function useCut() {
  byId("recutting").close();
  const { cause, effect } = recut.cut();
  if (`${cause},${effect}` !== `${shown.cut}`) choose("bad_split", { cause, effect });
}

function undo() {
  const [last] = recent;
  if (outbox.failure) {
    if (last?.id === shown.id) record(last, "");
  } else if (outbox.waiting.length && (!last || outbox.waiting.some(({ card }) => card.reorders))) {
    undosAsked += 1;
  } else if (last) {
    record(last, "");
  }
}

function change(id, choice) {
  const card = recent.find((one) => one.id === id);
  if (card.choice !== choice) record(card, choice);
}

byId("review").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second half of a double click would fall on the next card.
  if (!button || event.detail > 1) return;
  if (button.dataset.choice) choose(button.dataset.choice);
  if (button.dataset.change) change(Number(button.closest("li").dataset.id), button.dataset.change);
  if (button.id === "recut") recut.open(shown);
  if (button.id === "use-cut") useCut();
  if (button.id === "undo") undo();
  if (button.id === "retry") retry();
});
// The button is hidden while the list is empty, though older decisions may be on their way.
bind("u", (event) => void (event.repeat || undo()));
addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
setInterval(() => !document.hidden && !outbox.failure && stopwatch.seconds() < 600 && outbox.send(), REFRESH_MS);

draw();
if (outbox.waiting.length) outbox.send();
