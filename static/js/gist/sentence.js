// One sentence on the page. Its ranges count the code points shown; spans count those stored.
import { add, size } from "./ranges.js";

const MARK = /\p{M}/u;

export class Sentence {
  constructor(element, index, runs, score) {
    Object.assign(this, { element, index, runs, score });
    this.characters = [...element.textContent];
    this.whole = [0, this.characters.length];
  }

  rangesOf(spans) {
    let ranges = [];
    let shown = 0;
    for (const [start, end] of this.runs) {
      for (const [a, b] of spans) {
        if (a < end && start < b) {
          ranges = add(ranges, [shown + Math.max(a, start) - start, shown + Math.min(b, end) - start]);
        }
      }
      shown += end - start;
    }
    return ranges;
  }

  spansOf(ranges) {
    return ranges.map(([from, to]) => [this.#storedOffsetOf(from), this.#storedOffsetOf(to - 1) + 1]);
  }

  isChosenBy(ranges) {
    return 2 * size(ranges) > this.characters.length;
  }

  // What part of this sentence a browser selection holds, without parting a character from its marks.
  selectedBy(selection) {
    let [from, to] = [
      this.#shownOffsetOf(selection.startContainer, selection.startOffset),
      this.#shownOffsetOf(selection.endContainer, selection.endOffset),
    ];
    if (from >= to) return null;
    while (from > 0 && MARK.test(this.characters[from])) from -= 1;
    while (to < this.characters.length && MARK.test(this.characters[to])) to += 1;
    return [from, to];
  }

  text([from, to]) {
    return this.characters.slice(from, to).join("");
  }

  #shownOffsetOf(node, offset) {
    const before = new Range();
    before.selectNodeContents(this.element);
    const side = before.comparePoint(node, offset);
    if (side) return side < 0 ? 0 : this.characters.length;
    before.setEnd(node, offset);
    return [...before.toString()].length;
  }

  #storedOffsetOf(place) {
    for (const [start, end] of this.runs) {
      if (place < end - start) return start + place;
      place -= end - start;
    }
  }
}
