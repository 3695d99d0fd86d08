// The judgment page: to read, to review, or to settle.
import { copy } from "../shared/clipboard.js";
import { markSeen } from "../shared/double_press.js";
import { bindKey } from "../shared/keys.js";
import { areRemarksChanged, resetRemarks } from "../shared/requests.js";
import { Choice } from "./choice.js";
import { Cursor } from "./cursor.js";
import { EditHistory } from "./edit_history.js";
import { drawAccuracy, explainOnHover, explainScore, markModelDisagreement } from "./explanations.js";
import { listenForEdits } from "./gestures.js";
import { Gist } from "./gist.js";
import { GistDetails } from "./gist_details.js";
import { drawGist, fitPreview } from "./gist_panel.js";
import { offerGists } from "./offered.js";
import { Painter } from "./painter.js";
import { drawNearest, markPrecedent } from "./precedent.js";
import { startReview } from "./saving.js";
import { createScoreStrip } from "./score_strip.js";
import { Sentence } from "./sentence.js";
import { startSettling } from "./settling.js";
import { WordingEditor } from "./wording.js";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("judgment-data").textContent);
const article = byId("judgment");
const editable = Boolean(data.review || data.settling);
const sentences = [...article.querySelectorAll(".sentence")].map(
  (element, index) => new Sentence(element, index, data.runs[index], data.scores?.[index]),
);
const choice = new Choice(sentences, data);
const painter = new Painter(choice, data);
const drawStrip = createScoreStrip(byId("strip"), choice);
const checkUrl = data.checkUrl ?? `${byId("panel").dataset.url}/${data.review}/check`;
const gist = new Gist(choice, painter, data, checkUrl, drawPanel);
const editor = byId("wording") && new WordingEditor(gist, onChange, finishStep);
const details = new GistDetails(gist, onChange, finishStep);
const edits = new EditHistory(choice, gist);
const drawOffered = offerGists(choice, data, takeOffered);
const start = data.review ? startReview : data.settling ? startSettling : null;
const saveDraft = start?.(choice, gist, editor, data, onChange) ?? (() => {});
// A restored draft is a step.
edits.record();

function onChange() {
  markSeen();
  // All that is typed before a box is left is one step.
  if (!document.activeElement.matches("textarea")) edits.record();
  draw();
  saveDraft();
}

function takeOffered(spans) {
  choice.take(spans);
  onChange();
  cursor.moveTo(sentences.find((sentence) => choice.chosenRanges(sentence).length));
}

function finishStep() {
  edits.record();
  draw();
}

function listenForUndo() {
  const thenDraw = (change) => () => {
    change();
    onChange();
  };
  const undo = () => edits.undo();
  const redo = () => edits.redo();
  const discard = () => {
    edits.discard();
    if (data.review) resetRemarks();
  };
  byId("undo").addEventListener("click", thenDraw(undo));
  bindKey("redo", thenDraw(redo));
  byId("discard")?.addEventListener("click", thenDraw(discard));
}

// Edits must not pass for the answer or the outcome that is stored.
function drawChangesNotice() {
  if (!byId("changed")) return;
  const isChanged = choice.isChanged || gist.isChanged || Boolean(data.review && areRemarksChanged());
  byId("changed").hidden = !isChanged;
  byId("answered")?.toggleAttribute("hidden", isChanged);
}

function markDifferences(answers) {
  for (const sentence of sentences) {
    const choosers = answers.filter(([, spans]) => sentence.isChosenBy(sentence.rangesOf(spans)));
    if (choosers.length && choosers.length < answers.length) {
      sentence.element.dataset.chosenBy = choosers.map(([name]) => name).join(", ");
    }
  }
}

function drawPanel() {
  drawGist(gist, painter);
  editor?.draw();
  details.draw();
  drawNearest(gist.last.nearest);
  fitPreview();
}

function draw() {
  painter.draw();
  drawPanel();
  drawChangesNotice();
  drawAccuracy(choice, data);
  drawOffered();
  fitPreview();
  drawStrip();
  const possible = {
    undo: edits.canUndo,
    shorter: choice.nextToResize(-1),
    longer: choice.nextToResize(1),
    approve: choice.spans.length,
    "settle-as-shown": choice.spans.length,
    copy: !choice.isChanged && !gist.isChanged,
  };
  for (const [id, enabled] of Object.entries(possible)) byId(id)?.toggleAttribute("disabled", !enabled);
}

for (const block of article.querySelectorAll(":scope > :not(.body)")) {
  block.replaceChildren(...painter.textNodes(block.textContent));
}
if (editable) for (const { element } of sentences) element.role = "checkbox";
article.classList.toggle("editable", editable);
if (matchMedia("(max-width: 60rem)").matches) document.querySelector(".more").open = false;
markDifferences(data.answers ?? []);
markPrecedent(sentences, (sentence) => cursor.moveTo(sentence), data);
draw();

history.scrollRestoration = "manual";
const cursor = new Cursor(choice, (sentence) => explainScore(sentence, data));
if (editable) {
  listenForEdits(article, choice, cursor, onChange);
  listenForUndo();
  byId("panel").addEventListener("input", drawChangesNotice);
}
if (data.scores) {
  markModelDisagreement(sentences, data);
  explainOnHover(article, sentences, cursor, data);
}
byId("unfold").addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaExpanded = currentTarget.ariaExpanded !== "true";
  drawPanel();
});
byId("alike").addEventListener("click", () => {
  if (byId("unfold").ariaExpanded !== "true") byId("unfold").click();
  byId("nearest").scrollIntoView({ block: "nearest" });
});
addEventListener("resize", drawPanel);
byId("copy")?.addEventListener("click", () => {
  copy(data.gist.copies[byId("copy-masked").checked ? "masked" : "unmasked"], byId("copy"));
});
