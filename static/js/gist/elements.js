// Makes elements whose text stays text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function chinese(tag, text) {
  return element(tag, { lang: "zh-Hant" }, text);
}

// Gives the focus back to the control that takes the place of the one that had it.
export function replaceControls(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, input")];
  const place = controls().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  controls()[place]?.focus({ preventScroll: true });
}

// Makes a box in the panel as tall as its text.
export function fitToText(box) {
  const panel = document.getElementById("panel");
  const { scrollTop } = panel;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  panel.scrollTop = scrollTop;
}
