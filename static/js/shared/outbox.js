// Decisions wait here, in order, until the server has them. They outlast a closed tab.
// It knows no page: its storage and its way of posting are given to it.
const MOST_REPLACED = 50;

// crypto.randomUUID exists only over HTTPS.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function isSameDecision(first, second) {
  const content = ({ key, revision, replaces, seconds, ...rest }) => JSON.stringify(rest);
  return content(first) === content(second);
}

export class Outbox {
  // Why the first entry was not saved, until a later request gets through.
  failure = null;
  #sending = false;

  // `post(path, body)` gives {data}, {refused} or {failed}. `onReply` gets that and the entry.
  constructor({ storage, name, post, onReply }) {
    Object.assign(this, { storage, name, post, onReply });
    this.waiting = this.#readStored();
  }

  // How many items have an unsaved decision.
  get count() {
    return new Set(this.waiting.map(({ card }) => card.id)).size;
  }

  entriesOf(card) {
    return this.waiting.filter((entry) => entry.card.id === card.id);
  }

  // Queues a decision after any others on its card.
  add(card, body) {
    const last = this.entriesOf(card).at(-1);
    const revision = last ? last.body.revision + 1 : body.revision;
    this.#store([...this.waiting, { card, body: { ...body, revision, key: newKey() } }]);
    return this.send();
  }

  // Puts a decision in the place of the unsaved ones on its card. They may have been stored with
  // only the reply lost, so it names them, and the server lets it win either way.
  replace(card, body) {
    const old = this.entriesOf(card);
    if (!old.length) return this.add(card, body);
    if (old.length > 1 || !isSameDecision(old[0].body, body)) {
      const replaces = old.flatMap((entry) => [...(entry.body.replaces ?? []), entry.body.key]).slice(-MOST_REPLACED);
      const entry = { card, body: { ...body, revision: old[0].body.revision, replaces, key: newKey() } };
      this.#store(this.waiting.flatMap((one) => (one === old[0] ? entry : old.includes(one) ? [] : one)));
    }
    return this.send();
  }

  // With nothing waiting, this asks for fresh cards. One request at a time keeps answers in order.
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      let again;
      do again = await this.#sendFirst();
      while (again);
    } finally {
      this.#sending = false;
    }
  }

  async #sendFirst() {
    const [entry] = this.waiting;
    const outcome = await this.post(entry?.card.id ?? "refresh", entry?.body ?? {});
    // What replaced it on the way has its own turn, and only that reply counts.
    if (entry && !this.waiting.includes(entry)) return true;
    this.failure = outcome.failed && this.waiting.length ? outcome : null;
    if (entry && outcome.data) this.#removeSaved(entry, outcome.data.revision);
    if (entry && outcome.refused) this.#store(this.waiting.filter(({ card }) => card.id !== entry.card.id));
    this.onReply(outcome, entry);
    return !outcome.failed && Boolean(this.waiting.length || (entry && outcome.refused));
  }

  #removeSaved(entry, revision) {
    // Only the server knows how many of the replaced decisions it had.
    if (entry.body.replaces) {
      const later = this.entriesOf(entry.card).slice(1);
      for (const [place, { body }] of later.entries()) body.revision = revision + place;
    }
    this.#store(this.waiting.slice(1));
  }

  #readStored() {
    try {
      return JSON.parse(this.storage.getItem(this.name)) ?? [];
    } catch {
      return [];
    }
  }

  // Other tabs keep their entries under the same name, and those stay.
  #store(entries) {
    const own = new Set(this.waiting.map(({ body }) => body.key));
    const all = [...this.#readStored().filter(({ body }) => !own.has(body.key)), ...entries];
    this.waiting = entries;
    try {
      if (all.length) this.storage.setItem(this.name, JSON.stringify(all));
      else this.storage.removeItem(this.name);
    } catch {
      // A full store must not stop them being sent.
    }
  }
}
