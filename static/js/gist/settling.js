// Settles a judgment with the whole gist that the panel shows.
import { isSeen } from "../shared/double_press.js";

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

  byId("settle-as-shown").addEventListener("click", async () => {
    if (!isSeen() || (editor && !(await editor.passesFactCheck())) || !choice.spans.length) return;
    const fields = { ...gist.fields, spans: JSON.stringify(choice.spans), edits: JSON.stringify(gist.state.edits) };
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.requestSubmit();
  });

  return () => sessionStorage.setItem(draftKey, JSON.stringify({ stamp, state: choice.state, ...gist.state }));
}
