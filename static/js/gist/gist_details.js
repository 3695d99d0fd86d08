// The house style's changes, the names to mask, and the statutes, keywords and headline.
import { chinese, element, fitToText, replaceControls } from "./elements.js";

const LONGEST_SHOWN = 14;
const byId = (id) => document.getElementById(id);
const splitList = (text) => text.split(/[、，,;；]/).flatMap((one) => one.trim() || []);
const shorten = (text) => ([...text].length > LONGEST_SHOWN ? `${[...text].slice(0, LONGEST_SHOWN).join("")}…` : text);
const ruleNames = () => ({
  marker: gettext("List marker dropped"),
  connective: gettext("Opening word dropped"),
  paragraph_number: gettext("Paragraph number dropped"),
  record_reference: gettext("Reference to the record dropped"),
  numbering: gettext("Holdings numbered"),
  full_stop: gettext("Closed with a full stop"),
  private_use: gettext("Character of the courts' font replaced"),
  omission: gettext("Omission in a list marked"),
  quotation_mark: gettext("Lone quotation mark mended"),
});
// How each is written in its box, and read from it.
const FIELDS = {
  statutes: [String, (text) => text.trim()],
  keywords: [(list) => list.join("、"), splitList],
  headline: [String, (text) => text.trim()],
};

export class GistDetails {
  #drawn;

  constructor(gist, onChange, onSettled) {
    Object.assign(this, { gist, onChange });
    this.isEditable = Boolean(byId("add-name"));
    if (!this.isEditable) return;
    for (const [name, [, read]] of Object.entries(FIELDS)) {
      const box = byId(name);
      box.addEventListener("input", () => this.#change(() => gist.edit(name, read(box.value))));
      box.addEventListener("keydown", (event) => isEnter(event) && event.preventDefault());
      box.addEventListener("blur", onSettled);
      byId(`reset-${name}`).addEventListener("click", () => this.#change(() => gist.edit(name, undefined)));
    }
    // Leaving the box adds the name too, so that one typed just before approving is not lost.
    byId("add-name").addEventListener("change", ({ target }) => {
      const names = target.value.split(/[、，]/).flatMap((one) => one.trim().replace(/\s+/g, " ") || []);
      target.value = "";
      this.#change(() => this.#add(names));
    });
    byId("use-style").addEventListener("click", () => this.#change(() => gist.edit("taken_back", [])));
  }

  draw() {
    const { gist } = this;
    byId("gist-details").hidden = !gist.text;
    for (const [name, [write]] of Object.entries(FIELDS)) {
      const box = byId(name);
      const written = write(gist.state.edits[name] ?? gist.last[name] ?? "");
      if (this.isEditable) {
        if (box !== document.activeElement) box.value = written;
        byId(`reset-${name}`).hidden = !(name in gist.state.edits);
        fitToText(box);
      } else {
        box.textContent = written;
        box.parentNode.hidden = !written;
      }
    }
    // Drawing a control again between a press and its release would swallow the click.
    const shown = JSON.stringify([gist.last, gist.state.edits.taken_back, gist.state.edits.unmask]);
    if (!this.isEditable || shown === this.#drawn) return;
    this.#drawn = shown;
    this.#drawChanges(gist.last);
    replaceControls(
      byId("names"),
      gist.last.names.map((name) => this.#nameBox(name)),
    );
    this.#drawStatutes(gist.last);
  }

  #change(change) {
    change();
    this.onChange();
  }

  #add(names) {
    for (const name of names) {
      this.gist.setListed("unmask", name, false);
      this.gist.setListed("mask", name, true);
    }
  }

  #drawChanges({ changes, unstyled }) {
    byId("use-style").hidden = !unstyled;
    byId("style").hidden = !changes.length && !unstyled;
    const buttons = changes.map(({ key, rule, before, after }) => {
      const isMade = !this.gist.state.edits.taken_back?.includes(key);
      const advice = isMade ? gettext("Click to take it back.") : gettext("Taken back. Click to make it again.");
      const title = `${ruleNames()[rule]}: ${before}${before && after ? " → " : ""}${after}\n${advice}`;
      const shown = [before && chinese("del", shorten(before)), after && chinese("ins", shorten(after))];
      const button = element("button", { className: "chip", title, ariaLabel: title, ariaPressed: isMade }, ...shown);
      button.addEventListener("click", () => this.#change(() => this.gist.setListed("taken_back", key, isMade)));
      return button;
    });
    replaceControls(byId("changes"), buttons);
  }

  #nameBox({ name, shown, masked, as }) {
    const { gist } = this;
    const box = element("input", { type: "checkbox", checked: !gist.state.edits.unmask?.includes(name) });
    box.addEventListener("change", () => this.#change(() => gist.setListed("unmask", name, !box.checked)));
    return element("label", { className: "chip", lang: "zh-Hant" }, box, masked ? `${shown} → ${as}` : shown);
  }

  #drawStatutes({ otherStatutes, unsureStatutes, unreadStatutes }) {
    const buttons = otherStatutes.map(([statute, listed]) => {
      const title = gettext("Also cited. Click to list it.");
      const button = element("button", { className: "chip", lang: "zh-Hant", title }, `＋${statute}`);
      button.addEventListener("click", () => this.#change(() => this.gist.edit("statutes", listed)));
      return button;
    });
    replaceControls(byId("other-statutes"), buttons);
    for (const [id, entries] of [
      ["unsure-statutes", unsureStatutes],
      ["unread-statutes", unreadStatutes],
    ]) {
      byId(id).textContent = entries.join("、");
      byId(id).parentNode.hidden = !entries.length;
    }
  }
}

function isEnter(event) {
  return event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
}
