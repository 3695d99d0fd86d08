// All that a person decides of a gist beside its highlights, and how the whole then reads.
import { Composer } from "./composer.js";

// In one order, so that equal edits are equal as text.
const EDITS = ["taken_back", "mask", "unmask", "statutes", "keywords", "headline"];
const inOrder = (edits) => Object.fromEntries(EDITS.filter((name) => name in edits).map((name) => [name, edits[name]]));

export class Gist {
  // `wording` is null, or {text, generated, basis}: `basis` is the highlighted text it was written for.
  state;
  // The latest that the server composed, which may be of earlier highlights.
  last;
  // The wording whose flags the person has accepted.
  checkedText = null;
  #lastSource;

  constructor(choice, painter, data, url, onReply) {
    Object.assign(this, { choice, painter });
    this.showAnswer(data);
    this.stored = this.state;
    this.composer = new Composer(url, onReply);
    this.last = data.gist ?? { text: painter.lines().join("\n"), mentions: [], keywords: [] };
    this.#lastSource = this.#source;
    this.composer.remember(this.#request, this.last);
  }

  // Undefined until the server has composed what is on the page now.
  get composed() {
    const reply = this.composer.replyTo(this.#request);
    if (reply) [this.last, this.#lastSource] = [reply, this.#source];
    return reply;
  }

  // Whether `last` has the text that is to be shown, even if the rest of it is behind.
  get isTextComposed() {
    return Boolean(this.composed) || (this.#hasSameSource && this.last.wording === this.#request.wording);
  }

  get text() {
    return this.isTextComposed ? this.last.text : (this.state.wording?.text ?? this.styled);
  }

  // Until the server replies, what the house style dropped before stays out, so that little jumps.
  get styled() {
    if (this.composed || this.#hasSameSource) return this.last.styled;
    const takenBack = this.state.edits.taken_back ?? [];
    const dropped = this.last.changes.filter(({ key, after }) => !after && !takenBack.includes(key));
    return this.painter.lines(dropped.map(({ start, end }) => [start, end])).join("\n");
  }

  get isChanged() {
    const content = ({ wording, edits }) => JSON.stringify([wording?.text, edits]);
    return content(this.state) !== content(this.stored);
  }

  get isWordingOutdated() {
    return this.state.wording.basis !== this.#highlighted;
  }

  get isChecked() {
    return this.checkedText === this.state.wording?.text;
  }

  get fields() {
    return { ...fieldsOf(this.state), checked: this.isChecked };
  }

  get storedFields() {
    return { ...fieldsOf(this.stored), checked: true };
  }

  setState({ wording, edits }) {
    this.state = { wording: wording ?? null, edits: inOrder(edits ?? {}) };
  }

  // For a stored answer whose highlights are the ones shown.
  showAnswer({ wording, edits }) {
    this.setState({ wording: wording && { ...wording, basis: this.#highlighted }, edits });
  }

  reword(text, generated) {
    const isOwn = text && text !== this.styled;
    this.setState({ ...this.state, wording: isOwn ? { text, generated, basis: this.#highlighted } : null });
  }

  // Undefined gives the suggestion back.
  edit(name, value) {
    const edits = { ...this.state.edits, [name]: value };
    if (value === undefined) delete edits[name];
    this.setState({ ...this.state, edits });
  }

  setListed(name, entry, isListed) {
    const list = (this.state.edits[name] ?? []).filter((one) => one !== entry).concat(isListed ? [entry] : []);
    this.edit(name, list.length ? list : undefined);
  }

  // If the check cannot be reached, the server still makes it on approval.
  async hasUncheckedFlags() {
    if (!this.state.wording || this.isChecked) return false;
    return Boolean((await this.composer.ask(this.#request))?.flags.length);
  }

  get #highlighted() {
    return this.painter.lines().join("\n");
  }

  get #source() {
    return JSON.stringify([this.choice.spans, this.state.edits.taken_back]);
  }

  get #hasSameSource() {
    return this.#source === this.#lastSource;
  }

  get #request() {
    return { spans: this.choice.spans, wording: this.state.wording?.text ?? "", edits: this.state.edits };
  }
}

function fieldsOf({ wording, edits }) {
  return { wording: wording?.text ?? "", generated: wording?.generated ?? false, edits };
}
