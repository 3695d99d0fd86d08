// Draws highlights. Only sentences that changed are touched.
import { element } from "./elements.js";
import { remove } from "./ranges.js";

const PRIVATE_USE = /(\p{Co})/u;
// A sentence with at least this share of the threshold is a near miss.
const NEAR = 0.5;

export class Painter {
  #drawn = new Map();

  constructor(choice, { markers, threshold, approved }) {
    Object.assign(this, { choice, markers, threshold, approved });
  }

  // Few fonts have the courts' private characters, so each gets a visible substitute.
  textNodes(text) {
    return text.split(PRIVATE_USE).map((piece, place) => {
      if (place % 2 === 0) return piece;
      const span = element("span", { className: "private" }, piece);
      span.dataset.shown = this.markers[piece] ?? "〓";
      span.title = `U+${piece.codePointAt(0).toString(16).toUpperCase()}`;
      return span;
    });
  }

  // Each paragraph of each separate passage, less the spans in `dropped`.
  lines(dropped = []) {
    const lines = [];
    let last = null;
    for (const sentence of this.choice.sentences) {
      const ranges = this.choice.chosenRanges(sentence);
      if (!ranges.length) {
        last = null;
        continue;
      }
      if (last?.element.parentNode !== sentence.element.parentNode) lines.push("");
      const kept = sentence.rangesOf(dropped).reduce(remove, ranges);
      lines[lines.length - 1] += kept.map((range) => sentence.text(range)).join("");
      last = sentence;
    }
    return lines;
  }

  draw() {
    for (const sentence of this.choice.sentences) this.#drawSentence(sentence);
  }

  #drawSentence(sentence) {
    const { choice } = this;
    const ranges = choice.chosenRanges(sentence);
    const byModel = choice.ranks.size && !choice.isEdited(sentence) && !this.approved;
    const inside = byModel ? "proposed" : "accepted";
    const near = sentence.score >= NEAR * this.threshold ? "near" : "";
    const outside = choice.wasProposed(sentence) ? "struck" : near;
    const signature = `${ranges} ${inside} ${outside}`;
    if (this.#drawn.get(sentence) === signature) return;
    this.#drawn.set(sentence, signature);

    const cuts = [0, ...ranges.flat(), sentence.characters.length];
    const pieces = cuts.slice(1).flatMap((to, place) => {
      const text = sentence.text([cuts[place], to]);
      const className = `piece ${place % 2 ? inside : outside}`;
      return text ? element("span", { className }, ...this.textNodes(text)) : [];
    });
    sentence.element.replaceChildren(...pieces);
    if (sentence.element.role) {
      const whole = String(ranges) === String(sentence.whole);
      sentence.element.ariaChecked = whole ? "true" : ranges.length ? "mixed" : "false";
    }
  }
}
