// The map beside the scroll bar: a bar's length is the score, and a full bar is in the gist.
export function createScoreStrip(canvas, choice) {
  let places = [];

  function draw() {
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
    const [chosen, scored] = [colour("--good"), colour("--warn")];
    const { width, height } = canvas;
    const context = canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    places.forEach(([top, size], index) => {
      const sentence = choice.sentences[index];
      const isChosen = choice.chosenRanges(sentence).length > 0;
      const share = isChosen ? 1 : "chosenBy" in sentence.element.dataset ? 0.7 : (sentence.score ?? 0);
      context.fillStyle = isChosen ? chosen : scored;
      context.fillRect(width * (1 - share), top * height, width * share, Math.max(2, size * height));
    });
  }

  function measure() {
    const page = document.documentElement.scrollHeight;
    places = choice.sentences.map(({ element }) => {
      const box = element.getBoundingClientRect();
      return [(box.top + scrollY) / page, box.height / page];
    });
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    draw();
  }

  new ResizeObserver(measure).observe(document.getElementById("judgment"));
  addEventListener("resize", measure);
  canvas.addEventListener("click", (event) => {
    const page = document.documentElement.scrollHeight;
    scrollTo(0, (event.offsetY / canvas.clientHeight) * page - innerHeight / 2);
  });
  return draw;
}
