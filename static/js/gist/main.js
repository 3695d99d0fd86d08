// The judgment page: to read, to review, or to settle.
import { copy } from "../clipboard.js";
import { Choice } from "./choice.js";
import { Cursor } from "./cursor.js";
import { listen } from "./gestures.js";
import { Painter } from "./painter.js";
import { startSaving } from "./saving.js";
import { Sentence } from "./sentence.js";
import { makeStrip } from "./strip.js";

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
const keepDraft = data.review ? startSaving(choice, data) : () => {};

function markDifferences(answers) {
  for (const sentence of sentences) {
    const choosers = answers.filter(([, spans]) => sentence.isChosenBy(sentence.rangesOf(spans)));
    if (choosers.length && choosers.length < answers.length) {
      sentence.element.dataset.chosenBy = choosers.map(([name]) => name).join(", ");
    }
  }
}

function draw() {
  painter.draw();
  drawStrip();
  const possible = {
    undo: choice.canUndo,
    shorter: choice.nextBy(-1),
    longer: choice.nextBy(1),
    approve: choice.spans.length,
    copy: choice.state === choice.initial,
  };
  for (const [id, enabled] of Object.entries(possible)) byId(id)?.toggleAttribute("disabled", !enabled);
  if (data.settling) byId("settle").elements.spans.value = JSON.stringify(choice.spans);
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
const cursor = new Cursor(choice);
if (editable) {
  listen(article, choice, cursor, () => {
    draw();
    keepDraft();
  });
}
byId("copy")?.addEventListener("click", () => {
  copy(`${painter.lines.join("\n")}\n（${byId("citation").textContent}）`, byId("copy"));
});
