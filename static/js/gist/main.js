// The judgment page: to read, to review, or to settle.
import { copy } from "../shared/clipboard.js";
import { Choice } from "./choice.js";
import { Cursor } from "./cursor.js";
import { drawCurvePoint, explain, explainOnHover, markContested } from "./explanations.js";
import { listen } from "./gestures.js";
import { Painter } from "./painter.js";
import { startSaving } from "./saving.js";
import { Sentence } from "./sentence.js";
import { startSettling } from "./settling.js";
import { makeStrip } from "./score_strip.js";
import { Wording } from "./wording.js";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("judgment-data").textContent);
const article = byId("judgment");
const editable = Boolean(data.review || data.settling);
const sentences = [...article.querySelectorAll(".sentence")].map(
  (element, index) => new Sentence(element, index, data.runs[index], data.scores?.[index]),
);
const choice = new Choice(sentences, data);
const painter = new Painter(choice, data);
const drawStrip = makeStrip(byId("strip"), choice);
const wording = new Wording(data, () => painter.lines, changed);
const start = data.review ? startSaving : data.settling ? startSettling : null;
const keepDraft = start?.(choice, wording, data, changed) ?? (() => {});

function changed() {
  draw();
  keepDraft();
}

function markDifferences(answers) {
  for (const sentence of sentences) {
    const choosers = answers.filter(([, spans]) => sentence.isChosenBy(sentence.rangesOf(spans)));
    if (choosers.length && choosers.length < answers.length) {
      sentence.element.dataset.chosenBy = choosers.map(([name]) => name).join(", ");
    }
  }
}

function draw() {
  painter.draw(wording.lines);
  wording.drawNotice();
  drawCurvePoint(choice, data);
  drawStrip();
  const possible = {
    undo: choice.canUndo,
    shorter: choice.nextBy(-1),
    longer: choice.nextBy(1),
    approve: choice.spans.length,
    copy: choice.state === choice.initial && !wording.isChanged,
  };
  for (const [id, enabled] of Object.entries(possible)) byId(id)?.toggleAttribute("disabled", !enabled);
}

for (const block of article.querySelectorAll(":scope > :not(.body)")) {
  block.replaceChildren(...painter.nodes(block.textContent));
}
if (editable) for (const { element } of sentences) element.role = "checkbox";
article.classList.toggle("editable", editable);
if (matchMedia("(max-width: 60rem)").matches) document.querySelector(".more").open = false;
markDifferences(data.answers ?? []);
draw();

history.scrollRestoration = "manual";
const cursor = new Cursor(choice, (sentence) => explain(sentence, data));
if (editable) listen(article, choice, cursor, changed);
if (data.scores) {
  markContested(sentences, data);
  explainOnHover(article, sentences, cursor, data);
}
byId("copy")?.addEventListener("click", () => {
  const mark = wording.state?.generated ? [gettext("[From a machine-generated draft]")] : [];
  copy([...wording.lines, `（${byId("citation").textContent}）`, ...mark].join("\n"), byId("copy"));
});
