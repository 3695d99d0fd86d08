// Decisions wait here, in order, until the server has them. They outlast a reload.
import { post } from "./requests.js";

export class Outbox {
  failure = null;
  #sending = false;

  // `onChange` gets what the server last said, if anything new.
  constructor(url, storageKey, onChange) {
    Object.assign(this, { url, storageKey, onChange });
    this.waiting = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  }

  holds(card) {
    return this.waiting.some((entry) => entry.card.id === card.id);
  }

  add(card, body) {
    this.#keep([...this.waiting, { card, body }]);
    this.send();
  }

  // With nothing waiting, this asks for fresh cards. One request at a time keeps answers in order.
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    let again;
    do {
      const [entry] = this.waiting;
      const outcome = await post(`${this.url}/${entry?.card.id ?? "refresh"}`, entry?.body ?? {});
      this.failure = outcome.failed && this.waiting.length ? outcome : null;
      if (entry && outcome.data) this.#keep(this.waiting.slice(1));
      if (entry && outcome.refused) {
        this.#keep(this.waiting.filter((other) => other.card.id !== entry.card.id));
      }
      this.onChange(outcome, entry?.card);
      again = !outcome.failed && (this.waiting.length || (entry && outcome.refused));
    } while (again);
    this.#sending = false;
  }

  #keep(entries) {
    this.waiting = entries;
    sessionStorage.setItem(this.storageKey, JSON.stringify(entries));
  }
}
