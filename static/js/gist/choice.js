// The gist being edited: the model's best `taken` sentences, with the person's edits on top.
import { add, covers, remove } from "./ranges.js";

export class Choice {
  constructor(sentences, { spans, scores, threshold }) {
    this.sentences = sentences;
    const ranked = scores ? [...sentences].sort((a, b) => b.score - a.score) : [];
    this.ranks = new Map(ranked.map((sentence, rank) => [sentence, rank]));
    this.proposed = ranked.filter((sentence) => sentence.score >= threshold).length;
    this.take(spans);
    this.initialSpans = this.spans;
  }

  // These spans and no others.
  take(spans) {
    this.state = { taken: this.proposed, edits: {} };
    for (const sentence of this.sentences) {
      const ranges = sentence.rangesOf(spans);
      if (String(ranges) !== String(this.chosenRanges(sentence))) this.state.edits[sentence.index] = ranges;
    }
  }

  chosenRanges(sentence) {
    const byRank = this.ranks.get(sentence) < this.state.taken ? [sentence.whole] : [];
    return this.state.edits[sentence.index] ?? byRank;
  }

  wasProposed(sentence) {
    return this.ranks.get(sentence) < this.proposed;
  }

  isEdited(sentence) {
    return sentence.index in this.state.edits;
  }

  get spans() {
    return this.sentences.flatMap((sentence) => sentence.spansOf(this.chosenRanges(sentence)));
  }

  get isChanged() {
    return String(this.spans) !== String(this.initialSpans);
  }

  toggle(sentence) {
    this.#edit([[sentence, this.chosenRanges(sentence).length ? [] : [sentence.whole]]]);
  }

  toggleAll(sentences) {
    const allTaken = sentences.every((sentence) => covers(this.chosenRanges(sentence), sentence.whole));
    this.#edit(sentences.map((sentence) => [sentence, allTaken ? [] : [sentence.whole]]));
  }

  // `parts` pairs sentences with ranges. Wholly inside the gist, they are cut out; else added.
  drag(parts) {
    const inside = parts.every(([sentence, range]) => covers(this.chosenRanges(sentence), range));
    const apply = inside ? remove : add;
    this.#edit(parts.map(([sentence, range]) => [sentence, apply(this.chosenRanges(sentence), range)]));
  }

  // Moves the "start" or the "end" of the passage nearest to a sentence one sentence up (-1) or
  // down (1), and gives the sentence that is then at that edge. A passage keeps its last sentence.
  moveEdge(near, edge, step) {
    const isChosen = (sentence) => Boolean(sentence && this.chosenRanges(sentence).length);
    const distance = ({ index }) => Math.abs(index - near.index);
    let [at] = this.sentences.filter(isChosen).sort((a, b) => distance(a) - distance(b));
    if (!at) return near;
    const outwards = edge === "start" ? -1 : 1;
    while (isChosen(this.sentences[at.index + outwards])) at = this.sentences[at.index + outwards];
    const next = this.sentences[at.index + step];
    if (step === outwards ? !next : !isChosen(next)) return at;
    this.#edit([step === outwards ? [next, [next.whole]] : [at, []]]);
    return next;
  }

  // The sentence that a step shorter (-1) or longer (1) would change, passing over edited ones.
  nextToResize(step) {
    const free = [...this.ranks].filter(([sentence]) => !this.isEdited(sentence));
    const { taken } = this.state;
    return step > 0 ? free.find(([, rank]) => rank >= taken) : free.findLast(([, rank]) => rank < taken);
  }

  resize(step) {
    const [sentence, rank] = this.nextToResize(step);
    this.state = { ...this.state, taken: step > 0 ? rank + 1 : rank };
    return sentence;
  }

  #edit(changes) {
    const edits = Object.fromEntries(changes.map(([sentence, ranges]) => [sentence.index, ranges]));
    this.state = { ...this.state, edits: { ...this.state.edits, ...edits } };
  }
}
