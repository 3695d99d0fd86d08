// Settles a judgment with the highlights and the wording that the panel shows.
const byId = (id) => document.getElementById(id);

export function startSettling(choice, wording, { answers }, onChange) {
  const form = byId("settle");
  // Edits outlive a reload, or a settlement that was refused because someone answered meanwhile.
  const draftKey = `riyu-settling-${form.action}`;
  const stamp = `${form.dataset.rulings} ${choice.sentences.length}`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey));
  if (draft?.stamp === stamp) {
    choice.setState(draft.state);
    wording.setState(draft.wording);
  }

  for (const button of document.querySelectorAll("[data-starts-from]")) {
    button.addEventListener("click", () => {
      const [, spans, worded] = answers[button.dataset.startsFrom];
      const edits = Object.fromEntries(choice.sentences.map((one) => [one.index, one.rangesOf(spans)]));
      choice.setState({ ...choice.state, edits });
      // Drawn first, since the wording records the highlights that it was written for.
      onChange();
      wording.setState(worded && { ...worded, basis: wording.highlightedLines().join("\n") });
      onChange();
    });
  }

  byId("settle-as-shown").addEventListener("click", async () => {
    if (!(await wording.passesFactCheck())) return;
    const fields = { wording: "", generated: "", checked: "", ...wording.fields, spans: JSON.stringify(choice.spans) };
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.requestSubmit();
  });

  return () => sessionStorage.setItem(draftKey, JSON.stringify({ stamp, state: choice.state, wording: wording.state }));
}
