// A key presses the control whose data-key it is, or runs what a page bound to it.
const actionsByKey = new Map();
const PUNCTUATION = { BracketLeft: "[", BracketRight: "]", Space: " ", Slash: "/" };
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";

export function bindKey(key, action) {
  actionsByKey.set(key, action);
}

// With an input method on, `key` is "Process", kana or zhuyin; the key's place still tells.
function keyNameOf(event) {
  const typed = event.key.normalize("NFKC");
  if (/^[ -~]$/.test(typed)) return typed.toLowerCase();
  if (event.code === "Slash" && event.shiftKey) return "?";
  return PUNCTUATION[event.code] ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
}

function leaveFieldIfAsked(event) {
  // Safari ends the composition before its Enter arrives, but still marks that key 229.
  if (event.isComposing || event.keyCode === 229) return;
  const enterSends = event.target.form && event.target.id !== "comment";
  const leaves = event.key === "Escape" || (event.key === "Enter" && !enterSends);
  if (leaves) event.target.blur();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches(TYPING)) return leaveFieldIfAsked(event);
  if (event.altKey) return;
  let name = keyNameOf(event);
  if (event.ctrlKey || event.metaKey) name = name === "z" ? (event.shiftKey ? "redo" : "u") : undefined;
  if (name === undefined) return;

  const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === name);
  const dialog = document.querySelector("dialog[open]");
  if (dialog) {
    if (control?.dataset.opens === dialog.id && !event.repeat) dialog.close();
    return;
  }
  if (actionsByKey.has(name)) {
    if (actionsByKey.get(name)(event) !== false) event.preventDefault();
  } else if (control && !control.closest("[hidden]")) {
    event.preventDefault();
    // A key held down must not decide item after item.
    if (event.repeat) return;
    if (control.matches(TYPING)) control.focus();
    else control.click();
  }
});
