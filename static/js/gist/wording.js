// The gist's final wording, where it is not the highlights' own, and the check of its facts.
import { post } from "../shared/requests.js";

const CHECK_AFTER_MS = 500;
const byId = (id) => document.getElementById(id);
const kindNames = () => ({
  number: gettext("Number"),
  date: gettext("Date"),
  citation: gettext("Statute citation"),
  wording: gettext("Wording"),
});

export class Wording {
  // Null, or {text, generated, basis}: `basis` is the highlighted text that it was written for.
  state;
  #checked = null;
  #timer;

  constructor({ wording, review, checkUrl }, highlightedLines, onChange) {
    Object.assign(this, { highlightedLines, onChange });
    this.url = checkUrl ?? `${byId("panel").dataset.url}/${review}/check`;
    this.state = this.stored = wording ? { ...wording, basis: this.#highlighted } : null;
    if (byId("wording")) this.#listen();
  }

  get lines() {
    return this.state ? this.state.text.split(/\n+/) : this.highlightedLines();
  }

  get isChanged() {
    return this.state?.text !== this.stored?.text;
  }

  get fields() {
    const { text, generated } = this.state ?? {};
    return this.state ? { wording: text, generated, checked: byId("flags-seen").checked } : {};
  }

  setState(state) {
    if (!byId("wording")) return;
    // The tick was given for one text.
    if (state?.text !== this.state?.text) byId("flags-seen").checked = false;
    this.state = state ?? null;
  }

  drawNotice() {
    byId("worded").hidden = !this.state;
    if (!this.state) return;
    const origin = this.state.generated ? gettext("From a generated draft.") : gettext("Edited wording.");
    const outdated = this.state.basis !== this.#highlighted && gettext("The highlights have changed since.");
    byId("worded").textContent = [origin, outdated].filter(Boolean).join(" ");
  }

  // Whether approval may go ahead. If the check cannot be reached, the server still makes it.
  async passesFactCheck() {
    if (!this.state || !byId("wording")) return true;
    await this.#checkFacts();
    if (!this.#checked?.flags.length || byId("flags-seen").checked) return true;
    byId("reword").click();
    return false;
  }

  get #highlighted() {
    return this.highlightedLines().join("\n");
  }

  #listen() {
    const box = byId("wording-text");
    const put = (text, generated) => {
      box.value = text;
      this.#readTextBox(generated);
    };
    byId("reword").addEventListener("click", () => {
      box.value = this.lines.join("\n");
      this.#checkFacts();
    });
    box.addEventListener("input", () => this.#readTextBox(Boolean(this.state?.generated)));
    byId("use-highlights").addEventListener("click", () => put(this.#highlighted, false));
    byId("use-draft")?.addEventListener("click", ({ currentTarget }) => put(currentTarget.value, true));
  }

  #readTextBox(generated) {
    const text = byId("wording-text").value.trim();
    const basis = this.#highlighted;
    this.state = text && text !== basis ? { text, generated, basis } : null;
    byId("flags-seen").checked = false;
    this.onChange();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#checkFacts(), CHECK_AFTER_MS);
  }

  async #checkFacts() {
    const asked = this.state?.text;
    byId("generated").hidden = !this.state?.generated;
    if (asked !== this.#checked?.asked) {
      const outcome = asked ? await post(this.url, { wording: asked }) : {};
      if (asked !== this.state?.text) return;
      this.#checked = outcome.data ? { asked, ...outcome.data } : null;
      byId("check-state").textContent = outcome.refused ?? outcome.failed ?? "";
    }
    const { wording = "", flags = [] } = this.#checked ?? {};
    if (this.#checked && !flags.length) {
      byId("check-state").textContent = gettext("Its numbers, dates, citations and words are all in the judgment.");
    }
    byId("flagged").hidden = !flags.length;
    const characters = [...wording];
    const rows = flags.map(({ start, end, kind }) => {
      const quote = Object.assign(document.createElement("q"), { lang: "zh-Hant" });
      quote.textContent = characters.slice(start, end).join("");
      const row = document.createElement("li");
      row.append(`${kindNames()[kind]}: `, quote);
      return row;
    });
    byId("flags").replaceChildren(...rows);
  }
}
