// Keeps a draft in the browser, claims the judgment once it is edited, and sends the decision.
import { bindKey } from "../shared/keys.js";
import { openOutbox, post, readRemarks, showFailure, showRefusal, showRemarks } from "../shared/requests.js";
import * as stopwatch from "../shared/stopwatch.js";
import { deleteDraft, readDraft, writeDraft } from "./drafts.js";

const RENEW_MS = 120000;
// A page left open this long without an edit lets its claim run out.
const IDLE_MS = 3600000;
const byId = (id) => document.getElementById(id);

export function startReview(choice, wording, { review, revision, answer, approved, claimed, spans }) {
  const { url } = byId("panel").dataset;
  const citation = byId("citation").textContent;
  // Edits count sentences, so they fit only this judgment, cut this way, on top of this answer.
  const stamp = `${answer} ${choice.sentences.length} ${citation}`;
  const outbox = openOutbox(url, handleReply);
  const unsaved = () => outbox.entriesOf({ id: review }).at(-1);
  // Read at each attempt, so that edits made since a failure are what is sent.
  const contents = {
    approve: () => ({ action: "answer", spans: choice.spans, ...wording.fields }),
    "no-gist": () => ({ action: "answer", spans: [] }),
    skip: () => ({ action: "skip" }),
    withdraw: () => ({ action: "withdraw" }),
    restore: () => ({ action: "undo" }),
  };
  let finished = false;
  let edited = false;
  let editedAt = Date.now();

  const draft = readDraft(review, stamp);
  if (draft) {
    if (JSON.stringify(draft.state) !== JSON.stringify(choice.state)) choice.setState(draft.state);
    showRemarks(draft);
    wording.setState(draft.wording);
    stopwatch.restart(draft.seconds);
  }

  function saveDraft() {
    if (finished) return;
    editedAt = Date.now();
    writeDraft(review, {
      stamp,
      editedAt,
      state: choice.state,
      wording: wording.state,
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

  async function decide(kind) {
    if (kind === "approve" && !(choice.spans.length && (await wording.passesFactCheck()))) return;
    if (finished) return;
    showRefusal("");
    const body = { ...contents[kind](), ...readRemarks(), revision, seconds: stopwatch.seconds() };
    outbox.replace({ id: review, kind, citation, decidedAt: Date.now() }, body);
  }

  function handleReply({ data, refused, stale }, entry) {
    showFailure(outbox);
    if (!entry) return;
    if (data) deleteDraft(entry);
    if (entry.card.id !== review) {
      if (refused) showRefusal(`${refused} (${entry.card.citation})`);
    } else if (refused) {
      showRefusalWithAdvice(refused, stale);
    } else if (data && data.revision !== revision) {
      finished = true;
      const stays = ["withdraw", "restore"].includes(entry.card.kind);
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
  // An approved gist is undone by its button alone, so that one U too many cannot lose it.
  if (byId("restore") && !(approved && spans.length)) {
    bindKey("u", (event) => void (event.repeat || byId(edited || choice.canUndo ? "undo" : "restore").click()));
  }
  byId("retry").addEventListener("click", () => (unsaved() ? decide(unsaved().card.kind) : outbox.send()));
  byId("panel").addEventListener("input", saveDraft);
  addEventListener("beforeunload", (event) => !finished && outbox.failure && event.preventDefault());
  setInterval(() => Date.now() - editedAt < IDLE_MS && renewClaim(), RENEW_MS);

  // What a closed tab left is sent at once, unless the person went on editing after it failed.
  if (unsaved() && draft?.editedAt > unsaved().card.decidedAt) {
    showFailure({ failure: { failed: gettext("You have edited it since.") }, count: outbox.count });
  } else if (outbox.waiting.length) {
    outbox.send();
  }
  return saveDraft;
}
