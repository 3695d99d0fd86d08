// Draws the pair review page. Every text goes in as text.
const byId = (id) => document.getElementById(id);
const formatText = (template, values) => interpolate(template, values, true);

function proposalOf(card) {
  if (card.set) return ["", formatText(gettext("%(set)s: blind"), card)];
  if (card.probability == null) return ["", gettext("No proposal for this one")];
  const causal = card.probability >= 0.5;
  const confidence = Math.min(99, Math.round(100 * (causal ? card.probability : 1 - card.probability)));
  const text = causal ? gettext("Proposed: causal") : gettext("Proposed: not causal");
  return [causal ? "causal" : "not_causal", `${text} · ${confidence}%`];
}

export function drawCard(card) {
  byId("card").dataset.id = card.id;
  for (const part of ["cause", "effect", "before", "connective", "after"]) {
    if (byId(part)) byId(part).textContent = card[part] ?? "";
  }
  byId("recut").hidden = !card.cut;
  const [tone, text] = proposalOf(card);
  Object.assign(byId("proposal"), { className: `tag end ${tone}`, textContent: text });
}

export function drawUnsavedChoice(choice) {
  for (const button of document.querySelectorAll("[data-choice]")) {
    if (button.dataset.choice === choice) button.setAttribute("aria-pressed", "true");
    else button.removeAttribute("aria-pressed");
  }
}

let drawnRecent = "";
export function drawRecent(cards) {
  byId("recent-section").hidden = !cards.length;
  // Rebuilding between a press and its release would swallow the click.
  const signature = cards.map((card) => `${card.id}:${card.choice}:${card.reason}:${card.locked}`).join();
  if (signature === drawnRecent) return;
  drawnRecent = signature;
  const rows = cards.map((card) => {
    const row = byId("recent-row").content.firstElementChild.cloneNode(true);
    const wording = row.querySelector("[lang]");
    wording.textContent = wording.title = `${card.cause} → ${card.effect}`;
    row.dataset.id = card.id;
    const reason = card.reason && document.querySelector(`[data-reason="${card.reason}"] span`);
    if (reason) row.querySelector("[data-change=not_causal]").append(` · ${reason.textContent}`);
    for (const button of row.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", button.dataset.change === card.choice);
      Object.assign(button, { disabled: Boolean(card.locked), title: card.locked ?? "" });
    }
    return row;
  });
  byId("recent").replaceChildren(...rows);
}

export function drawProgress({ done, left, skipped, assigned }) {
  Object.assign(byId("progress"), { max: done + left + skipped || 1, value: done });
  const count = (number) => number.toLocaleString(document.documentElement.lang);
  const parts = [
    formatText(gettext("%(done)s done, %(left)s to go"), { done: count(done), left: count(left) }),
    assigned && formatText(gettext("%(count)s assigned to you"), { count: count(assigned) }),
    skipped && formatText(gettext("%(count)s skipped"), { count: count(skipped) }),
  ];
  byId("standing").textContent = parts.filter(Boolean).join(" · ");
  byId("skipped").hidden = !skipped;
}

function emptyQueueReason({ standing, release }) {
  if (release) {
    const text = gettext("What is left is held by other people. Look again at %(time)s.");
    return formatText(text, { time: release });
  }
  if (standing.left) {
    return gettext("What is left is assigned to other people. Look again when an admin hands it over or adds more.");
  }
  if (standing.skipped) return gettext("Only what you skipped is left.");
  return gettext("Nothing is waiting for you. New pairs will appear here when text is added.");
}

export function drawEmptyQueue(queue, loading) {
  byId("nothing-reason").textContent = loading ? gettext("Fetching the next pair…") : emptyQueueReason(queue);
  byId("revisit").hidden = loading || !queue.standing.skipped;
}
