// Re-cuts a pair. Words dragged over before the connective become the cause; after it, the effect.
const byId = (id) => document.getElementById(id);
const countCodePoints = (text) => [...text].length;
const EDGES = ["cause-start", "cause-end", "effect-start", "effect-end"];
let sentence = [];
let connective = [0, 0];
let edges = [];

export const cut = () => ({ cause: edges.slice(0, 2), effect: edges.slice(2) });

export function open(card) {
  sentence = [...(card.before + card.connective + card.after)];
  connective = [countCodePoints(card.before), countCodePoints(card.before + card.connective)];
  edges = [...card.cut];
  const [causeLimits, effectLimits] = [
    { min: 0, max: connective[0] },
    { min: connective[1], max: sentence.length },
  ];
  for (const [at, id] of EDGES.entries()) Object.assign(byId(id), at < 2 ? causeLimits : effectLimits);
  byId("recutting").showModal();
  draw();
}

function draw() {
  const stops = [0, edges[0], edges[1], connective[0], connective[1], edges[2], edges[3], sentence.length];
  [...byId("cut-sentence").children].forEach((piece, at) => {
    piece.textContent = sentence.slice(stops[at], stops[at + 1]).join("");
  });
  EDGES.forEach((id, at) => {
    byId(id).value = edges[at];
    byId(id).setAttribute("aria-valuetext", byId(at < 2 ? "cut-cause" : "cut-effect").textContent);
  });
}

function offsetOf(node, offset) {
  const range = document.createRange();
  range.selectNodeContents(byId("cut-sentence"));
  const side = range.comparePoint(node, offset);
  if (side) return side < 0 ? 0 : sentence.length;
  range.setEnd(node, offset);
  return countCodePoints(range.toString());
}

function applySelection() {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.containsNode(byId("cut-sentence"), true)) return;
  const range = selection.getRangeAt(0);
  const [start, end] = [
    offsetOf(range.startContainer, range.startOffset),
    offsetOf(range.endContainer, range.endOffset),
  ];
  // A drag across the connective sets the outer ends of both clauses.
  const across = start < connective[0] && end > connective[1];
  if (start < connective[0])
    edges.splice(0, 2, start, across && start < edges[1] ? edges[1] : Math.min(end, connective[0]));
  if (end > connective[1])
    edges.splice(2, 2, across && end > edges[2] ? edges[2] : Math.max(start, connective[1]), end);
  selection.removeAllRanges();
  draw();
}

function moveEdge({ target }) {
  const at = EDGES.indexOf(target.id);
  if (at < 0) return;
  edges[at] =
    at % 2 ? Math.max(target.valueAsNumber, edges[at - 1] + 1) : Math.min(target.valueAsNumber, edges[at + 1] - 1);
  draw();
}

byId("recutting").addEventListener("pointerup", applySelection);
byId("recutting").addEventListener("input", moveEdge);
