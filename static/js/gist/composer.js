// Asks the server how a gist will read. Editing never waits for it, and neither does approving.
import { post } from "../shared/requests.js";

const ASK_AFTER_MS = 150;
const MOST_REMEMBERED = 100;

export class Composer {
  // Why the last request brought nothing.
  problem = "";
  #replies = new Map();
  #wanted;
  #timer;

  constructor(url, onReply) {
    Object.assign(this, { url, onReply });
  }

  remember(request, reply) {
    this.#replies.set(JSON.stringify(request), reply);
    // The first is the one that the page came with.
    if (this.#replies.size > MOST_REMEMBERED) this.#replies.delete([...this.#replies.keys()][1]);
  }

  // The reply if there is one already. If not, `onReply` is called when it has come.
  replyTo(request) {
    const key = JSON.stringify(request);
    if (key !== this.#wanted) {
      this.#wanted = key;
      this.problem = "";
      clearTimeout(this.#timer);
      if (!this.#replies.has(key)) this.#timer = setTimeout(() => this.ask(request), ASK_AFTER_MS);
    }
    return this.#replies.get(key);
  }

  async ask(request) {
    const key = JSON.stringify(request);
    if (this.#replies.has(key)) return this.#replies.get(key);
    clearTimeout(this.#timer);
    const { data, refused, failed } = await post(this.url, request);
    if (data) this.remember(request, data);
    if (key === this.#wanted) {
      this.problem = refused ?? failed ?? "";
      this.onReply();
    }
    return data;
  }
}
