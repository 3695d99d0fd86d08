// The sentence that keys act on.
import { bindKey } from "../shared/keys.js";

export class Cursor {
  constructor(choice, onMove) {
    Object.assign(this, { choice, onMove });
    const { sentences } = choice;
    const differing = sentences.find(({ element }) => "chosenBy" in element.dataset);
    const first = differing ?? sentences.find((sentence) => this.#isMarked(sentence));
    this.moveTo(first ?? sentences[0], { scroll: false });
    first?.element.scrollIntoView({ block: "start" });
    bindKey("j", () => this.moveTo(sentences[this.at?.index + 1]));
    bindKey("k", () => this.moveTo(sentences[this.at?.index - 1]));
    bindKey("n", () => this.#nextPassage());
  }

  moveTo(sentence, { scroll = true } = {}) {
    if (!sentence) return;
    this.at?.element.removeAttribute("tabindex");
    this.at = sentence;
    sentence.element.tabIndex = 0;
    sentence.element.focus({ preventScroll: true });
    this.onMove(sentence);
    if (scroll) sentence.element.scrollIntoView({ block: "nearest" });
  }

  #isMarked(sentence) {
    return sentence && (this.choice.chosenRanges(sentence).length > 0 || "chosenBy" in sentence.element.dataset);
  }

  #nextPassage() {
    const { sentences } = this.choice;
    const starts = sentences.filter(
      (one) => this.#isMarked(one) && ("chosenBy" in one.element.dataset || !this.#isMarked(sentences[one.index - 1])),
    );
    this.moveTo(starts.find((one) => one.index > this.at.index) ?? starts[0]);
  }
}
