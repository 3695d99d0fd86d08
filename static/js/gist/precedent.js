// Marks the sentences that quote an earlier case or are quoted by a later one, and shows like gists.
import { chinese, element } from "./elements.js";

const MOST_NAMED = 3;
// From this share in common, a gist is unfolded without being asked for.
const SAME_HOLDING = 0.5;
const byId = (id) => document.getElementById(id);
const linkTo = ([name, href]) => (href ? element("a", { href, lang: "zh-Hant" }, name) : chinese("span", name));

export function markPrecedent(sentences, moveTo, { quoting = [], quoted = [] }) {
  markSentences(sentences, quoted, "quoted", gettext("Quoted later"), gettext("Quoted by:"));
  markSentences(sentences, quoting, "quoting", gettext("Precedent"), gettext("Quotes:"));
  for (const button of document.querySelectorAll("[data-shows-quoted]")) {
    const start = Number(button.dataset.showsQuoted);
    button.addEventListener("click", () => moveTo(sentences.find(({ runs }) => runs.at(-1)[1] > start)));
  }
}

// A sentence holds nothing but its own text, so the links go in a note below its paragraph.
function markSentences(sentences, entries, className, tag, heading) {
  const notes = new Map();
  for (const [spans, links] of entries) {
    for (const sentence of sentences.filter((one) => one.isChosenBy(one.rangesOf(spans)))) {
      const paragraph = sentence.element.parentNode;
      sentence.element.classList.add(className);
      notes.set(paragraph, new Map([...(notes.get(paragraph) ?? []), ...links]));
    }
  }
  for (const [paragraph, links] of notes) {
    // One tag closes each run of such sentences.
    for (const last of paragraph.querySelectorAll(`.${className}:not(:has(+ .${className}))`)) {
      last.dataset.tag = [last.dataset.tag, tag].filter(Boolean).join(" · ");
    }
    const named = [...links].slice(0, MOST_NAMED).flatMap((link, place) => [place ? "、" : " ", linkTo(link)]);
    const note = element("p", { className: "note", lang: document.documentElement.lang }, heading, ...named);
    if (links.size > MOST_NAMED) note.append("…");
    if (links.size) paragraph.after(note);
  }
}

let drawnNearest;

export function drawNearest(nearest = []) {
  if (!byId("nearest") || JSON.stringify(nearest) === drawnNearest) return;
  drawnNearest = JSON.stringify(nearest);
  byId("nearest").hidden = !nearest.length;
  // A long gist pushes these out of sight.
  byId("alike").hidden = !(nearest[0]?.similarity >= SAME_HOLDING);
  const rows = nearest.map(({ citation, url, isOfficial, gist, spans, similarity }, place) => {
    const template = isOfficial
      ? gettext("%(share)s in common with an official gist")
      : gettext("%(share)s in common with an approved gist");
    const summary = interpolate(template, { share: `${Math.round(100 * similarity)}%` }, true);
    return element(
      "details",
      { open: !place && similarity >= SAME_HOLDING },
      element("summary", {}, summary),
      linkTo([citation, url]),
      element("p", { className: "preview", lang: "zh-Hant" }, ...withMarks([...gist], spans)),
    );
  });
  byId("nearest").replaceChildren(...rows);
}

function withMarks(characters, spans) {
  const cuts = [0, ...spans.flat(), characters.length];
  return cuts.slice(1).map((to, place) => {
    const text = characters.slice(cuts[place], to).join("");
    return place % 2 ? element("mark", {}, text) : text;
  });
}
