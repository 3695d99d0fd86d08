// Settles a judgment with the whole gist that the panel shows.
import { isSeen } from "../shared/double_press.js";
import { post, showRefusal } from "../shared/requests.js";

const byId = (id) => document.getElementById(id);

export function startSettling(choice, gist, editor, { answers = [] }, onChange) {
  const form = byId("settle");
  // Edits outlive a reload, or a settlement that was refused because someone answered meanwhile.
  const draftKey = `riyu-settling-${document.body.dataset.account}-${form.action}`;
  const stamp = `${form.dataset.rulings} ${choice.sentences.length}`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey));
  if (draft?.stamp === stamp) {
    choice.state = draft.state;
    gist.setState(draft);
  }

  for (const button of document.querySelectorAll("[data-starts-from]")) {
    button.addEventListener("click", () => {
      const [, spans, theirs] = answers[button.dataset.startsFrom];
      const edits = Object.fromEntries(choice.sentences.map((one) => [one.index, one.rangesOf(spans)]));
      choice.state = { ...choice.state, edits };
      gist.showAnswer(theirs);
      onChange();
      byId("preview").scrollIntoView({ block: "nearest" });
    });
  }

  // Showing a gist moves the buttons below it, and a double click must not end on one that settles.
  const ignoreSecondClick = (event) => {
    if (event.detail < 2 || !event.target.closest("[data-decides]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  byId("panel").addEventListener("click", ignoreSecondClick, { capture: true });

  byId("settle-as-shown").addEventListener("click", () => choice.spans.length && form.requestSubmit());

  const prepare = async (sent) => {
    // The forms with every field of a gist send the one that is shown.
    if (sent.elements.checked) {
      if (editor && !(await editor.passesFactCheck())) return false;
      if (sent === form && !choice.spans.length) return false;
      const fields = { ...gist.fields, spans: JSON.stringify(choice.spans), edits: JSON.stringify(gist.state.edits) };
      for (const [name, value] of Object.entries(fields)) sent.elements[name].value = value;
    }
    // A form that cannot reach the server would end on the browser's own error page.
    const { failed } = await post(gist.composer.url, {});
    showRefusal(failed);
    if (failed) byId("refused").scrollIntoView({ block: "nearest" });
    return !failed;
  };
  holdDecisionsUntil(prepare);

  return () => sessionStorage.setItem(draftKey, JSON.stringify({ stamp, state: choice.state, ...gist.state }));
}

// A form that decides is sent only once `prepare` has resolved to true.
function holdDecisionsUntil(prepare) {
  let isPreparing = false;
  let prepared = null;
  byId("panel").addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!("decides" in form.dataset) || form === prepared) return;
    event.preventDefault();
    if (isPreparing || !isSeen()) return;
    isPreparing = true;
    const isReady = await prepare(form).finally(() => (isPreparing = false));
    // What went wrong shows behind the dialog, which keeps what was typed in it.
    if (!isReady) return form.closest("dialog")?.close();
    prepared = form;
    form.requestSubmit(submitter);
    prepared = null;
  });
}
