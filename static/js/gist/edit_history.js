// Undo and redo. A step holds the highlights and the rest of the gist, as the panel showed them.
export class EditHistory {
  #steps;
  #place = 0;

  constructor(choice, gist) {
    Object.assign(this, { choice, gist });
    this.#steps = [this.#shown];
  }

  get canUndo() {
    return this.#place > 0;
  }

  // Makes one step of whatever has changed since the last.
  record() {
    if (JSON.stringify(this.#shown) === JSON.stringify(this.#steps[this.#place])) return;
    this.#place += 1;
    this.#steps.splice(this.#place, Infinity, this.#shown);
  }

  undo() {
    if (this.canUndo) this.#show(this.#steps[--this.#place]);
  }

  redo() {
    if (this.#place < this.#steps.length - 1) this.#show(this.#steps[++this.#place]);
  }

  // Back to how the page came. This is a step too, so it can be undone.
  discard() {
    this.#show(this.#steps[0]);
    this.record();
  }

  get #shown() {
    return [this.choice.state, this.gist.state];
  }

  #show([choice, gist]) {
    this.choice.state = choice;
    this.gist.setState(gist);
  }
}
