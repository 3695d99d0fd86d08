// Keeps a draft in the browser, claims the judgment once it is edited, and sends the decision.
import { guardNextPage, isSeen } from "../shared/double_press.js";
import { bindKey } from "../shared/keys.js";
import {
  openOutbox,
  post,
  readRemarks,
  showFailure,
  showRefusal,
  showRemarks,
  storedRemarks,
} from "../shared/requests.js";
import * as stopwatch from "../shared/stopwatch.js";
import { readDraft, updateDraftAfter, writeDraft } from "./drafts.js";

const RENEW_MS = 120000;
// A page left open this long without an edit lets its claim run out.
const IDLE_MS = 3600000;
const byId = (id) => document.getElementById(id);

export function startReview(choice, gist, editor, { review, revision, answer, approved, claimed, spans }) {
  const { url } = byId("panel").dataset;
  const citation = byId("citation").textContent;
  // Edits count sentences, so they fit only this judgment, cut this way, on top of this answer.
  const stamp = `${answer} ${choice.sentences.length} ${citation}`;
  const outbox = openOutbox(url, handleReply);
  const unsaved = () => outbox.entriesOf({ id: review }).at(-1);
  // Read at each attempt, so that edits made since a failure are what is sent.
  const contents = {
    approve: () => ({ action: "answer", spans: choice.spans, ...gist.fields }),
    "no-gist": () => ({ action: "answer", spans: [] }),
    skip: () => ({ action: "skip" }),
    withdraw: () => ({ action: "withdraw" }),
    restore: () => ({ action: "undo" }),
    "take-back": standingDecision,
  };
  let finished = false;
  let edited = false;
  let editedAt = Date.now();
  let isEditedSinceDeciding = false;

  const draft = readDraft(review, stamp, revision);
  if (draft) {
    choice.state = draft.state;
    showRemarks(draft);
    gist.setState(draft);
    stopwatch.restart(draft.seconds);
  }

  function saveDraft() {
    if (finished) return;
    editedAt = Date.now();
    isEditedSinceDeciding = true;
    writeDraft(review, {
      stamp,
      editedAt,
      state: choice.state,
      ...gist.state,
      seconds: stopwatch.seconds(),
      ...readRemarks(),
    });
    const isFirstEdit = !edited;
    edited = true;
    if (isFirstEdit && !claimed) renewClaim();
  }

  async function renewClaim() {
    const { data } = await post(`${url}/refresh`, { review, revision, edited });
    if (data) byId("lost").hidden = !data.lost;
    return data;
  }

  // An unsaved decision may have been stored with only its reply lost. So it is not just dropped:
  // what stood before takes its place.
  function standingDecision() {
    if (!approved) return { action: byId("restore") ? "withdraw" : "undo" };
    return { action: "answer", spans, ...gist.storedFields, ...storedRemarks() };
  }

  function drawUnsaved(state = outbox) {
    showFailure(state);
    const kind = state.failure && unsaved()?.card.kind;
    byId("take-back").parentNode.hidden = !kind || kind === "take-back";
    byId("taken-back").hidden = kind !== "take-back";
  }

  // The button that U stands for: that of the last thing done.
  function undoButton() {
    const hasEdits = !byId("undo").disabled;
    const mayTakeBack = unsaved() && unsaved().card.kind !== "take-back";
    if (mayTakeBack && !(isEditedSinceDeciding && hasEdits)) return "take-back";
    // An approved gist is undone by its button alone, so that one U too many cannot lose it.
    const mayRestore = byId("restore") && !(approved && spans.length);
    return mayRestore && !(edited || hasEdits || unsaved()) ? "restore" : "undo";
  }

  async function decide(kind) {
    if (!isSeen()) return;
    if (kind === "approve" && !choice.spans.length) return;
    if (kind === "approve" && editor && !(await editor.passesFactCheck())) return;
    if (finished) return;
    showRefusal("");
    const body = { ...readRemarks(), ...contents[kind](), revision, seconds: stopwatch.seconds() };
    isEditedSinceDeciding = false;
    outbox.replace({ id: review, kind, citation, decidedAt: Date.now() }, body);
  }

  function handleReply({ data, refused, stale }, entry) {
    drawUnsaved();
    if (!entry) return;
    if (data) updateDraftAfter(entry, data.revision);
    if (entry.card.id !== review) {
      if (refused) showRefusal(`${refused} (${entry.card.citation})`);
    } else if (refused) {
      showRefusalWithAdvice(refused, stale);
    } else if (data && data.revision !== revision) {
      finished = true;
      guardNextPage();
      const stays = ["withdraw", "restore", "take-back"].includes(entry.card.kind);
      location.assign(stays ? location.pathname : url);
    }
  }

  // Once told of a decision made elsewhere, the person may overrule it without losing their edits.
  async function showRefusalWithAdvice(refused, stale) {
    const latest = stale && (await renewClaim());
    if (latest) revision = latest.revision;
    const advice = latest
      ? gettext("Answer again to replace that decision, or reload to see it.")
      : gettext("Reload to see it as it stands.");
    showRefusal(`${refused} ${advice}`);
  }

  for (const kind of Object.keys(contents)) {
    byId(kind)?.addEventListener("click", (event) => event.detail < 2 && decide(kind));
  }
  bindKey("u", (event) => void (event.repeat || byId(undoButton()).click()));
  byId("retry").addEventListener("click", () => (unsaved() ? decide(unsaved().card.kind) : outbox.send()));
  byId("panel").addEventListener("input", saveDraft);
  addEventListener("beforeunload", (event) => !finished && outbox.failure && event.preventDefault());
  setInterval(() => Date.now() - editedAt < IDLE_MS && renewClaim(), RENEW_MS);

  // What a closed tab left is sent at once, unless the person went on editing after it failed.
  if (unsaved() && unsaved().card.kind !== "take-back" && draft?.editedAt > unsaved().card.decidedAt) {
    drawUnsaved({ failure: { failed: gettext("You have edited it since.") }, count: outbox.count });
  } else if (outbox.waiting.length) {
    outbox.send();
  }
  return saveDraft;
}
