// The editor of a gist's wording, with its difference from the judgment and the check of its facts.
import { chinese, element, fitToText } from "./elements.js";

// Of a long stretch that is as the judgment has it, this much shows at either end.
const CONTEXT = 12;
const byId = (id) => document.getElementById(id);
const kindNames = () => ({
  number: gettext("Number"),
  date: gettext("Date"),
  citation: gettext("Statute citation"),
  wording: gettext("Wording"),
});

export class WordingEditor {
  // The gist's state when the box was last typed in. Any other state fills the box again.
  #typed = null;

  constructor(gist, onChange, onSettled) {
    Object.assign(this, { gist, onChange, onSettled, box: byId("wording-text") });
    const put = (text, generated) => {
      gist.reword(text, generated);
      onChange();
    };
    byId("reword").addEventListener("click", () => (this.isOpen ? this.close() : this.open()));
    byId("wording-done").addEventListener("click", () => this.close());
    byId("use-highlights").addEventListener("click", () => put("", false));
    byId("use-draft")?.addEventListener("click", ({ currentTarget }) => put(currentTarget.value, true));
    byId("flags-seen").addEventListener("change", ({ target }) => {
      gist.checkedText = target.checked ? gist.state.wording?.text : null;
    });
    this.box.addEventListener("input", () => {
      gist.reword(this.box.value.trim(), Boolean(gist.state.wording?.generated));
      this.#typed = gist.state;
      onChange();
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing && event.keyCode !== 229) this.close();
    });
    this.box.addEventListener("blur", onSettled);
  }

  get isOpen() {
    return !byId("wording").hidden;
  }

  open() {
    this.#typed = null;
    this.#show(true);
    this.box.focus();
  }

  close() {
    this.#show(false);
    document.querySelector(".sentence[tabindex]")?.focus({ preventScroll: true });
  }

  // Whether approval may go ahead.
  async passesFactCheck() {
    if (!(await this.gist.hasUncheckedFlags())) return true;
    this.#show(true);
    byId("flags-seen").focus();
    return false;
  }

  draw() {
    if (!this.isOpen) return;
    const { gist, box } = this;
    const { wording } = gist.state;
    const isTyped = this.#typed === gist.state && (wording || box === document.activeElement);
    if (!isTyped && box.value !== gist.text) box.value = gist.text;
    fitToText(box);
    byId("generated").hidden = !wording?.generated;
    byId("use-highlights").hidden = !wording;
    byId("flags-seen").checked = gist.isChecked;
    const { wording: checked = "", flags = [], difference = [] } = wording ? gist.last : {};
    const isSupported = wording && gist.composed && !flags.length;
    byId("check-state").textContent = isSupported
      ? gettext("Its numbers, dates, citations and words are all in the judgment.")
      : "";
    drawFlags([...checked], flags);
    byId("difference").parentNode.hidden = !difference.length;
    byId("difference").replaceChildren(...difference.flatMap(differenceNodes));
  }

  #show(isOpen) {
    byId("wording").hidden = !isOpen;
    byId("preview").hidden = isOpen;
    byId("reword").ariaExpanded = isOpen;
    this.onSettled();
  }
}

function drawFlags(characters, flags) {
  byId("flagged").hidden = !flags.length;
  const rows = flags.map(({ start, end, kind }) =>
    element("li", {}, `${kindNames()[kind]}: `, chinese("q", characters.slice(start, end).join(""))),
  );
  byId("flags").replaceChildren(...rows);
}

function differenceNodes([source, worded]) {
  if (source !== worded) return [source && element("del", {}, source), worded && element("ins", {}, worded)];
  const kept = [...source];
  return kept.length > 3 * CONTEXT ? [...kept.slice(0, CONTEXT), "……", ...kept.slice(-CONTEXT)].join("") : source;
}
