export async function copy(text, button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // A server on a closed network often has no HTTPS, and then there is no clipboard object.
    const fillClipboard = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fillClipboard, { once: true });
    document.execCommand("copy");
  }
  const label = button.firstChild;
  button.dataset.label ??= label.textContent;
  label.textContent = `${gettext("Copied")} `;
  setTimeout(() => (label.textContent = button.dataset.label), 1500);
}
