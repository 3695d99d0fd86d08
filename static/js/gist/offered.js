// The gists on offer, each taken by its number key.
import { chinese, element } from "./elements.js";

// Gists on offer often open alike, so each shows its end too.
const ENDING = 8;
const byId = (id) => document.getElementById(id);

export function offerGists(choice, { choices = [] }, onTake) {
  const offered = choices.map(({ spans, wording }, place) => {
    const characters = [...wording];
    const count = interpolate(ngettext("%s character", "%s characters", characters.length), [characters.length]);
    const pieces = [characters.slice(0, -ENDING), characters.slice(-ENDING)].map((one) =>
      chinese("span", one.join("")),
    );
    const parts = [element("kbd", {}, `${place + 1}`), element("span", {}, ...pieces), element("small", {}, count)];
    const button = element("button", { title: wording }, ...parts);
    button.dataset.key = place + 1;
    button.addEventListener("click", () => onTake(spans));
    return [button, String(choice.sentences.flatMap((one) => one.spansOf(one.rangesOf(spans))))];
  });
  byId("offered")?.append(...offered.map(([button]) => button));
  return function draw() {
    const shown = String(choice.spans);
    for (const [button, spans] of offered) button.ariaPressed = spans === shown;
  };
}
