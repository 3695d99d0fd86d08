// Why a sentence scores as it does, and what a proposal of this length can be expected to be worth.
// Members disagree when at least this share of them is in the minority.
const MINORITY = 0.25;
const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.min(99, Math.round(100 * share))}%`;
const formatText = (template, values) => interpolate(template, values, true);

export function markModelDisagreement(sentences, { votes }) {
  for (const { element, index } of sentences) {
    const [agreeing, members] = votes[index];
    const minority = Math.min(agreeing, members - agreeing);
    element.classList.toggle("contested", members > 1 && minority >= MINORITY * members);
  }
}

export function explainScore({ index, score }, { votes, reasons }) {
  if (score === undefined) return;
  const [agreeing, members] = votes[index];
  const parts = [
    formatText(gettext("This sentence: %(chance)s likely"), { chance: percent(score) }),
    members > 1 && formatText(gettext("%(agreeing)s of %(members)s models for it"), { agreeing, members }),
    ...reasons[index],
  ];
  byId("why").textContent = parts.filter(Boolean).join(" · ");
}

export function explainOnHover(article, sentences, cursor, data) {
  // Not on mouseover, which also fires when keys scroll the text under a resting pointer.
  article.addEventListener("mousemove", ({ target }) => {
    const element = target.closest(".sentence");
    const sentence = sentences.find((one) => one.element === element) ?? cursor.at;
    if (sentence) explainScore(sentence, data);
  });
}

export function drawAccuracy(choice, { accuracy, threshold }) {
  if (!accuracy) return;
  const { curve, judgments, labels } = accuracy;
  const { taken } = choice.state;
  let { precision, recall } = accuracy;
  if (curve.length) {
    const cut = taken === choice.proposed ? threshold : ([...choice.ranks.keys()][taken - 1]?.score ?? 1);
    const distance = ([at]) => Math.abs(at - cut);
    [, precision, recall] = curve.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  }
  const text = gettext(
    "In tests on %(judgments)s judgments of this kind, %(precision)s of the text proposed was right, and %(recall)s of the gists' text was found.",
  );
  const parts = [formatText(text, { judgments, precision: percent(precision), recall: percent(recall) })];
  if (labels === "model-labelled") parts.push(gettext("Those gists were chosen by a model, not by a court."));
  byId("curve").textContent = parts.join(" ");
}
