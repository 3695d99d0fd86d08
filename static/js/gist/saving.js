// Keeps a draft in the browser, and sends the decision.
import { newKey, post, remarks, showFailure, showRefusal, showRemarks } from "../requests.js";
import * as stopwatch from "../stopwatch.js";

const RENEW_MS = 120000;
// A page left open this long without an edit lets its claim run out.
const IDLE_MS = 3600000;
const byId = (id) => document.getElementById(id);

export function startSaving(choice, wording, { review, revision }) {
  const { url } = byId("panel").dataset;
  const draftKey = `riyu-draft-${review}`;
  // Edits count sentences, so they fit only this judgment, cut this way, at this revision.
  const stamp = `${revision} ${choice.sentences.length} ${byId("citation").textContent}`;
  let unsaved = null;
  let sending = false;
  let finished = false;
  let editedAt = Date.now();

  const draft = JSON.parse(localStorage.getItem(draftKey));
  if (draft?.stamp === stamp) {
    if (JSON.stringify(draft.state) !== JSON.stringify(choice.state)) choice.become(draft.state);
    showRemarks(draft);
    wording.become(draft.wording);
    stopwatch.restart(draft.seconds);
  }

  function keepDraft() {
    if (finished) return;
    editedAt = Date.now();
    const kept = { stamp, state: choice.state, wording: wording.state, seconds: stopwatch.seconds(), ...remarks() };
    localStorage.setItem(draftKey, JSON.stringify(kept));
  }

  // `answer` is read again on a retry, so that edits made meanwhile are what is sent.
  async function send(answer, then = url) {
    if (sending) return;
    sending = true;
    const content = { ...answer(), ...remarks() };
    const signature = JSON.stringify(content);
    const key = unsaved?.signature === signature ? unsaved.key : newKey();
    unsaved = { answer, then, signature, key };
    const outcome = await post(`${url}/${review}`, { ...content, key, revision, seconds: stopwatch.seconds() });
    showFailure(outcome);
    showRefusal(outcome.refused && `${outcome.refused} ${gettext("Reload to see it as it stands.")}`);
    sending = finished = Boolean(outcome.data);
    if (!finished) return;
    if (content.action !== "skip") localStorage.removeItem(draftKey);
    location.assign(then);
  }

  const on = (id, action) => byId(id)?.addEventListener("click", (event) => event.detail < 2 && action());
  const approval = () => ({ action: "answer", spans: choice.spans, ...wording.fields });
  on("approve", async () => (await wording.isCleared()) && send(approval));
  on("no-gist", () => send(() => ({ action: "answer", spans: [] })));
  on("skip", () => send(() => ({ action: "skip" })));
  on("withdraw", () => send(() => ({ action: "undo" }), location.pathname));
  on("retry", () => send(unsaved.answer, unsaved.then));
  byId("panel").addEventListener("input", keepDraft);
  setInterval(() => Date.now() - editedAt < IDLE_MS && post(`${url}/refresh`, { review }), RENEW_MS);
  return keepDraft;
}
