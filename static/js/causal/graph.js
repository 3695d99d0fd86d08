// Draws the neighbourhood of an event, with causes to the left of their effects.
import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.js";

const COLUMN_WIDTH = 205;
const ROW_HEIGHT = 64;
const NODE_WIDTH = 124;
const SMALLEST_FITTED_ZOOM = 0.6;
const LETTERS_A_LINE = 8;

const container = document.getElementById("graph");
const elements = JSON.parse(document.getElementById("graph-elements").textContent);

// Each event stands near the one that it was reached from, so that few arrows cross.
function placeInColumns(graph) {
  const distance = (node) => Math.abs(node.data("column"));
  const columns = new Set(graph.nodes().map((node) => node.data("column")));
  for (const column of [...columns].sort((a, b) => Math.abs(a) - Math.abs(b))) {
    const originHeight = (node) => {
      const origins = node.neighborhood("node").filter((other) => distance(other) < distance(node));
      return origins.reduce((sum, origin) => sum + origin.position("y") / origins.length, 0);
    };
    const nodes = graph.nodes(`[column = ${column}]`).sort((a, b) => originHeight(a) - originHeight(b));
    for (const [row, node] of nodes.toArray().entries())
      node.position({ x: column * COLUMN_WIDTH, y: (row - (nodes.length - 1) / 2) * ROW_HEIGHT });
  }
}

const columnsCrossed = (edge) => edge.target().data("column") - edge.source().data("column");

// A long name breaks between its subject and what happens to it.
function linesOf(node) {
  const name = node.data("label");
  const parts = name.length > LETTERS_A_LINE ? name.split(/(?=[＋（])/) : [name];
  return parts.flatMap((part) => part.match(new RegExp(`.{1,${LETTERS_A_LINE}}`, "gu")) ?? []);
}

function styleSheet() {
  const page = getComputedStyle(container);
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const most = Math.max(1, ...elements.map(({ data }) => data.total ?? 0));
  const font = page.fontFamily.replaceAll('"', "");
  const node = {
    label: (one) => linesOf(one).join("\n"),
    shape: "round-rectangle",
    width: NODE_WIDTH,
    height: (one) => 12 + 15 * linesOf(one).length,
    color: colour("ink"),
    "background-color": colour("accent-wash"),
    "border-color": colour("edge"),
    "border-width": 1,
    "font-family": font,
    "font-size": 14,
    "text-valign": "center",
    "text-wrap": "wrap",
  };
  const edge = {
    label: "data(total)",
    width: (one) => 1 + 4 * Math.sqrt(one.data("total") / most),
    color: colour("muted"),
    "curve-style": "straight",
    "source-endpoint": "50% 0",
    "target-endpoint": "-50% 0",
    "font-size": 12,
    "line-color": colour("edge"),
    "line-style": "dashed",
    "target-arrow-color": colour("edge"),
    "target-arrow-shape": "triangle",
    "text-background-color": colour("sheet"),
    "text-background-opacity": 1,
  };
  const confirmed = { "line-style": "solid", "line-color": colour("accent"), "target-arrow-color": colour("accent") };
  // An arrow that does not lead to the next column bends around the events in between.
  const bent = {
    "curve-style": "unbundled-bezier",
    "edge-distances": "endpoints",
    "control-point-distances": (one) => (one.target().position("y") > one.source().position("y") ? -70 : 70),
    "target-endpoint": (one) => (columnsCrossed(one) > 0 ? "-50% 0" : "50% 0"),
  };
  return [
    { selector: "node", style: node },
    { selector: "#asked", style: { color: colour("on-accent"), "background-color": colour("accent") } },
    { selector: "edge", style: edge },
    { selector: "edge[confirmed > 0]", style: confirmed },
    { selector: ".bent", style: bent },
    { selector: ".faded", style: { opacity: 0.2 } },
  ];
}

const graph = cytoscape({
  container,
  elements,
  style: styleSheet(),
  layout: { name: "preset" },
  maxZoom: 1.2,
  boxSelectionEnabled: false,
  // A wheel scrolls the page, and two fingers zoom the graph.
  userZoomingEnabled: matchMedia("(pointer: coarse)").matches,
});

// On a small screen it stays large enough to read, and is dragged.
function fit() {
  graph.fit(undefined, 16);
  if (graph.zoom() < SMALLEST_FITTED_ZOOM) graph.zoom(SMALLEST_FITTED_ZOOM).center("#asked");
}

placeInColumns(graph);
graph
  .edges()
  .filter((edge) => columnsCrossed(edge) !== 1)
  .addClass("bent");
// A drawing with few rows would be lost in a frame that is tall enough for many.
container.style.maxHeight = `${graph.elements().boundingBox().h * graph.maxZoom() + ROW_HEIGHT}px`;
graph.resize();
fit();
graph.on("resize", fit);
graph.on("tap", "[url]", ({ target }) => location.assign(target.data("url")));
graph.on("mouseover", "[url]", ({ target }) => {
  container.classList.add("pointing");
  const near = target.isNode() ? target.closedNeighborhood() : target.union(target.connectedNodes());
  graph.elements().not(near).addClass("faded");
});
graph.on("mouseout", "[url]", () => {
  container.classList.remove("pointing");
  graph.elements().removeClass("faded");
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.style(styleSheet()));
