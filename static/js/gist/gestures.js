// Clicks, drags and keys that change the gist.
import { bindKey } from "../shared/keys.js";

const TOUCH_SETTLES_MS = 1200;
const EDGE_KEYS = { q: ["start", -1], w: ["start", 1], h: ["end", -1], l: ["end", 1] };

export function listenForEdits(article, choice, cursor, onChange) {
  const byElement = new Map(choice.sentences.map((sentence) => [sentence.element, sentence]));
  const paragraphOf = ({ element }) => [...element.parentNode.children].map((one) => byElement.get(one));
  const withRedraw = (change) => () => {
    change();
    onChange();
  };
  let pressed = null;
  let byTouch = false;
  let touchTimer;

  function applySelection() {
    const selection = getSelection();
    if (selection.isCollapsed) return false;
    const range = selection.getRangeAt(0);
    const touched = choice.sentences.filter(({ element }) => range.intersectsNode(element));
    const parts = touched.map((one) => [one, one.selectedBy(range)]).filter(([, part]) => part);
    if (!parts.length) return false;
    selection.removeAllRanges();
    choice.drag(parts);
    onChange();
    cursor.moveTo(parts.at(-1)[0], { scroll: false });
    return true;
  }

  article.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  article.addEventListener("mousedown", (event) => {
    if (event.button !== 0) return;
    pressed = { sentence: byElement.get(event.target.closest(".sentence")) };
    // Shift and repeated clicks would select text; a click on old selected text would drag it.
    if (event.shiftKey || event.detail > 1) event.preventDefault();
    getSelection().removeAllRanges();
  });
  document.addEventListener("mouseup", (event) => {
    if (!pressed) return;
    const { sentence } = pressed;
    pressed = null;
    if (applySelection() || !sentence?.element.contains(event.target)) return;
    if (event.shiftKey) choice.toggleAll(paragraphOf(sentence));
    else choice.toggle(sentence);
    onChange();
    cursor.moveTo(sentence, { scroll: false });
  });
  // A finger selects with handles, and no event says when it has finished.
  document.addEventListener("selectionchange", () => {
    clearTimeout(touchTimer);
    if (byTouch) touchTimer = setTimeout(applySelection, TOUCH_SETTLES_MS);
  });

  if (cursor.at) {
    const toggle = withRedraw(() => choice.toggle(cursor.at));
    const ignoringRepeats = (action) => (event) => void (event.repeat || action());
    bindKey(
      "x",
      ignoringRepeats(() => applySelection() || toggle()),
    );
    bindKey(" ", (event) => event.target === cursor.at.element && ignoringRepeats(toggle)(event));
    bindKey("p", ignoringRepeats(withRedraw(() => choice.toggleAll(paragraphOf(cursor.at)))));
    for (const [key, [edge, step]] of Object.entries(EDGE_KEYS)) {
      bindKey(
        key,
        withRedraw(() => cursor.moveTo(choice.moveEdge(cursor.at, edge, step))),
      );
    }
  }
  for (const [id, step] of [
    ["shorter", -1],
    ["longer", 1],
  ]) {
    document.getElementById(id)?.addEventListener(
      "click",
      withRedraw(() => choice.resize(step)),
    );
  }
}
