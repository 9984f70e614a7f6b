// The plot of a model: each node's error over its rounding noise, in the order in which the nodes run.

const FRAME = { height: 300, left: 52, right: 14, top: 34, bottom: 50, tickGap: 90, flagGap: 16, rowGap: 22 };
// Smaller ratios are drawn at the lowest decade.
const LEAST_RATIO = 0.01;

function modelPlot({ limit, failures, nodes: rows, faults }) {
  const nodes = rows.map(([name, ratio, verdict, unchecked], index) => {
    const wrong = failures.includes(verdict);
    // A wrong node with no ratio crashed, or is wrong where rounding changes nothing.
    return { index, name, ratio: ratio ?? (wrong ? Infinity : null), verdict, unchecked, wrong, faults: [] };
  });
  if (!nodes.length) return null;
  for (const fault of faults) for (const index of unique(fault.places.flat())) nodes[index].faults.push(fault);
  const ratios = [...nodes, ...faults].map((each) => each.ratio).filter(Number.isFinite);
  const most = ratios.reduce((a, b) => Math.max(a, b), limit * 3);
  const decades = [Math.log10(LEAST_RATIO), Math.max(Math.ceil(Math.log10(most)), 0)];

  const label = "Error of each node. The arrow keys move between nodes.";
  const picture = svg("svg", { height: FRAME.height, role: "img", tabindex: 0, "aria-label": label });
  const cursor = svg("path", { class: "cursor" });
  const readout = h("p.readout", { role: "status" }, "Point at a node, or use the arrow keys.");
  const frame = h("div", picture);
  let [scale, current] = [null, null];

  function select(index) {
    current = Math.min(Math.max(index, 0), nodes.length - 1);
    cursor.setAttribute("d", `M${scale.x(current)},${FRAME.top}V${scale.floor}`);
    refill(readout, nodeReadout(nodes[current], nodes.length));
  }

  new ResizeObserver(([{ contentRect }]) => {
    scale = modelScale(nodes.length, decades, contentRect.width);
    refill(picture, modelAxes(scale, limit), placeShapes(scale, faults), cursor, nodeShapes(scale, nodes, faults));
    if (current !== null) select(current);
  }).observe(frame);
  picture.addEventListener("pointermove", (event) => {
    const { left, top } = picture.getBoundingClientRect();
    select(nearestNode(scale, nodes, event.clientX - left, event.clientY - top));
  });
  picture.addEventListener("keydown", (event) => {
    const step = own({ ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }, event.key);
    if (step === undefined) return;
    event.preventDefault();
    select((current ?? -1) + step);
  });
  return section(
    "Error along the graph",
    h("div.key", h("p.muted", "Each node alone, on the runtime's own inputs, in times its noise."), modelLegend(nodes, faults)),
    h("figure.plot", frame, readout),
  );
}

function modelScale(count, [low, high], outerWidth) {
  const width = Math.max(outerWidth - FRAME.left - FRAME.right, 1);
  const floor = FRAME.height - FRAME.bottom;
  // Zero and infinity each have a row of their own, beyond the decades.
  const [bottom, top] = [floor - FRAME.rowGap, FRAME.top + FRAME.rowGap];
  const x = (index) => Number((FRAME.left + ((index + 0.5) / count) * width).toFixed(1));

  function y(ratio) {
    if (ratio === Infinity) return FRAME.top + 6;
    if (!(ratio > 0)) return floor;
    const share = (Math.max(Math.log10(ratio), low) - low) / (high - low);
    return Number((bottom + share * (top - bottom)).toFixed(1));
  }

  return { count, width, floor, low, high, x, y };
}

function modelAxes({ count, width, floor, low, high, x, y }, limit) {
  const across = (ratio) => `M${FRAME.left},${y(ratio)}h${width}`;
  const [ratios, positions] = [[0, Infinity], []];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 7)) ratios.push(10 ** power);
  const least = Math.max((count * FRAME.tickGap) / width, 1);
  const step = [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
  for (let position = step; position <= count; position += step) positions.push(position);
  return [
    svg("rect", { class: "allowed", x: FRAME.left, y: y(limit), width, height: floor - y(limit) }),
    ratios.map((ratio) => [
      svg("path", { class: "grid", d: across(ratio) }),
      svg("text", { x: FRAME.left - 8, y: y(ratio) + 4, "text-anchor": "end" }, brief(ratio)),
    ]),
    svg("path", { class: "bound", d: across(limit) }),
    positions.map((each) => svg("text", { x: x(each - 1), y: floor + 30, "text-anchor": "middle" }, number(each))),
    svg("text", { x: FRAME.left + width / 2, y: floor + 46, "text-anchor": "middle" }, "node, in the order in which they run"),
  ];
}

function toneOf(faults) {
  return `signed ${faults.every((fault) => !fault.serious) && faults.length ? "minor" : "serious"}`;
}

function cross(x, y) {
  return `M${x - 3.5},${y - 3.5}l7,7m0,-7l-7,7`;
}

function diamond(x, y) {
  return `M${x},${y - 5}l5,5l-5,5l-5,-5z`;
}

// A band behind each node of a fault, and the fault's number over its first.
function placeShapes({ count, width, floor, x }, faults) {
  const band = Math.max(width / count, 3);
  const placed = faults.filter((fault) => fault.places.length).sort((a, b) => a.places[0][0] - b.places[0][0]);
  let flagX = -Infinity;
  return placed.map((fault) => {
    const boxes = fault.places.flat().map((index) => `M${x(index) - band / 2},${FRAME.top}h${band}V${floor}h${-band}z`);
    const first = x(fault.places[0][0]);
    flagX = Math.max(first, flagX + FRAME.flagGap);
    const flag = svg("text", { class: "flag", x: flagX, y: FRAME.top - 16, "text-anchor": "middle" }, fault.number);
    return svg(
      "g",
      { class: toneOf([fault]) },
      svg("path", { class: "place", d: boxes.join("") }),
      svg("path", { class: "wrong", d: `M${flagX},${FRAME.top - 12}L${first},${FRAME.top}` }),
      svg("a", { href: `#fault-${fault.number}` }, flag),
    );
  });
}

function nodeShapes({ floor, x, y }, nodes, faults) {
  const path = (kind, items, shape) => svg("path", { class: kind, d: items.map(shape).join("") });
  const dots = (verdict) => {
    const seen = nodes.filter((node) => node.verdict === verdict);
    return path(`dot ${verdict}`, seen, (node) => `M${x(node.index)},${y(node.ratio)}h0.01`);
  };
  const wrong = grouped(nodes.filter((node) => node.wrong), (node) => toneOf(node.faults));
  // A group's error is known at its first place, and is drawn at the node that ends it.
  const groups = faults.filter((fault) => fault.places[0]?.length > 1);
  return [
    path("unchecked", nodes.filter((node) => node.unchecked), (node) => `M${x(node.index)},${floor + 6}v9`),
    dots("pass"),
    dots("approximate"),
    [...wrong].map(([tone, items]) => path(`wrong node ${tone}`, items, (node) => cross(x(node.index), y(node.ratio)))),
    groups.map((fault) => {
      const d = diamond(x(fault.places[0].at(-1)), y(fault.ratio ?? Infinity));
      return svg("path", { class: `wrong group ${toneOf([fault])}`, d });
    }),
  ];
}

// Many nodes share a column of pixels, so height counts too.
function nearestNode({ x, y }, nodes, left, top) {
  const distance = (node) => Math.hypot(x(node.index) - left, (y(node.ratio) - top) / 8);
  return nodes.reduce((best, node) => (distance(node) < distance(best) ? node : best)).index;
}

function nodeReadout(node, count) {
  let state = node.verdict ?? "not seen alone";
  if (node.unchecked) state = `not checked, since ${node.unchecked}`;
  else if (Number.isFinite(node.ratio)) state += `, ${brief(node.ratio)} times its noise`;
  const links = node.faults.map((fault) => [" ", h("a", { href: `#fault-${fault.number}` }, `Fault ${fault.number}`)]);
  return [`Node ${number(node.index + 1)} of ${number(count)}: `, h("b", node.name), `: ${state}.`, links];
}

function modelLegend(nodes, faults) {
  const key = (shown, kind, d, text) =>
    shown && h("span", svg("svg", { width: 16, height: 12, "aria-hidden": "true" }, svg("path", { class: kind, d })), text);
  const some = (test) => nodes.some(test);
  return h(
    "p.legend",
    key(true, "bound", "M0,6h16", "limit of rounding"),
    key(some((node) => node.verdict === "pass"), "dot pass", "M8,6h0.01", "right"),
    key(some((node) => node.verdict === "approximate"), "dot approximate", "M8,6h0.01", "approximate"),
    key(some((node) => node.wrong), "wrong signed serious", cross(8, 6), "wrong"),
    key(faults.some((fault) => fault.places[0]?.length > 1), "wrong signed serious", diamond(8, 6), "wrong as a group"),
    key(some((node) => node.faults.length), "place signed serious", "M4,0h8v12h-8z", "in a fault"),
    key(some((node) => node.unchecked), "unchecked", "M8,1v10", "not checked"),
  );
}

applyTheme();
addEventListener("DOMContentLoaded", async () => {
  document.querySelector(".top .page").append(themeButton());
  refill(document.getElementById("plot"), modelPlot(await payload("plot")));
});
