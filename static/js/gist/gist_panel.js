// Draws the gist as it will read, with its names marked.
import { element } from "./elements.js";

const byId = (id) => document.getElementById(id);

export function drawGist(gist, painter) {
  const { text, composed } = gist;
  const length = [...text.replaceAll("\n", "")].length;
  byId("length").textContent = interpolate(ngettext("%s character", "%s characters", length), [length]);
  byId("preview").replaceChildren(...paragraphsOf(text, gist.isTextComposed ? gist.last.mentions : [], painter));
  byId("preview").ariaBusy = !composed && !gist.composer.problem;
  byId("uncomposed").hidden = !gist.composer.problem;
  byId("uncomposed-reason").textContent = gist.composer.problem;
  drawOrigin(gist);
}

// A long gist scrolls in its box, so that its names, statutes and headline show above the buttons.
export function fitPreview() {
  const [panel, preview, details] = ["panel", "preview", "gist-details"].map(byId);
  const buttons = panel.querySelector(".decide");
  if (!buttons || !details.offsetHeight || !preview.offsetHeight) return;
  const { maxHeight, rowGap } = getComputedStyle(panel);
  const others = details.offsetTop + details.offsetHeight - preview.offsetHeight + buttons.offsetHeight;
  preview.style.setProperty("--room", `${parseFloat(maxHeight) - parseFloat(rowGap) - others}px`);
}

function paragraphsOf(text, mentions, painter) {
  const characters = [...text];
  const paragraphs = [element("p", {})];
  const addText = (from, to) => {
    for (const [place, line] of characters.slice(from, to).join("").split("\n").entries()) {
      if (place) paragraphs.push(element("p", {}));
      paragraphs.at(-1).append(...painter.textNodes(line));
    }
  };
  let position = 0;
  for (const [start, end, masked] of mentions) {
    addText(position, start);
    paragraphs.at(-1).append(element("mark", { title: masked }, characters.slice(start, end).join("")));
    position = end;
  }
  addText(position);
  return paragraphs.filter((paragraph) => paragraph.textContent);
}

function drawOrigin(gist) {
  const { wording } = gist.state;
  byId("worded").hidden = !wording;
  if (!wording) return;
  const origin = wording.generated ? gettext("From a generated draft.") : gettext("Edited wording.");
  const outdated = gist.isWordingOutdated && gettext("The highlights have changed since.");
  byId("worded").textContent = [origin, outdated].filter(Boolean).join(" ");
  byId("worded").classList.toggle("warning", Boolean(outdated || wording.generated));
}
