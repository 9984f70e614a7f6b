// The plots of a sweep: for each backend, the worst error in each bin of inputs.

const STRIP = { height: 3, gap: 1 };

function sweepPlots({ bins, series }) {
  const all = series.map((each) => ({
    ...each,
    errors: each.errors.map((error) => (typeof error === "string" ? Infinity : error)),
  }));
  if (all.every((each) => !each.failing.length && each.errors.every((error) => error == null))) return null;
  // A bin stands at its first input, and the last one at the end of the range.
  const curve = { ...bins, inputs: [...bins.low.slice(0, -1), bins.high.at(-1)] };
  const sizes = [bins.strict, ...all.map((each) => each.errors)].flat();
  const scale = errorScale(sizes.reduce((most, size) => Math.max(most, size ?? 0), 0));
  const key = (shape, text) => h("span", svg("svg", { width: 24, height: 10, "aria-hidden": "true" }, shape), text);
  return section(
    "Worst error in each bin of inputs",
    h(
      "div.key",
      h("p.muted", "In ULP, for normal inputs and results. Each bound is drawn at its widest in the bin."),
      h(
        "p.legend",
        ["strict", "approximate"].map((kind) =>
          key(svg("path", { class: `bound ${kind}`, d: "M0,5h24" }), `${kind} bound`),
        ),
        key(svg("path", { class: "failing", d: `M0,4h24v${STRIP.height}H0z` }), "a failing range"),
      ),
    ),
    h(
      "div.plots",
      [...grouped(all, (each) => each.backend)].map(([backend, group]) => {
        const styled = group.map((each, index) => ({ ...each, style: index % MARKERS.length }));
        return sweepPanel(backend, curve, styled, scale);
      }),
    ),
  );
}

function sweepPanel(backend, curve, series, scale) {
  const picture = svg("svg", { height: PLOT.height, role: "img", "aria-label": `Worst errors of ${backend}` });
  const frame = h("div", picture);
  new ResizeObserver(([{ contentRect }]) => {
    const width = Math.max(contentRect.width - PLOT.left - PLOT.right, 1);
    const [errorAxis, inputAxis, ...drawn] = plotShapes(curve, series, scale, width);
    refill(picture, errorAxis, narrowAxis(curve, width) ?? inputAxis, drawn, binShapes(curve, series, width));
  }).observe(frame);
  const name = ({ name, style }) =>
    h("li", svg("svg", { width: 14, height: 14, "aria-hidden": "true" }, markers(style, [[7, 7]])), h("code", name));
  return h("figure.plot", h("figcaption", h("b", backend)), frame, h("ul.series-list", series.map(name)));
}

// Within a decade there are too few round values for ticks, so they stand evenly and show more digits.
function narrowAxis({ inputs }, width) {
  const [first, last] = [inputs[0], inputs.at(-1)];
  if (!(first / last > 0.1 && first / last < 10)) return null;
  const digits = Math.min(Math.ceil(Math.log10(Math.abs(last / (last - first)))) + 2, 9);
  const steps = Math.max(Math.min(Math.floor(width / (2 * PLOT.tickGap)), inputs.length - 1), 1);
  return range(0, steps + 1).map((step) => {
    const index = Math.round((step * (inputs.length - 1)) / steps);
    const [x, floor] = [PLOT.left + inputShare(index, inputs) * width, PLOT.height - PLOT.bottom];
    const anchor = step === steps ? "end" : "middle";
    return [
      svg("path", { class: "grid", d: `M${x},${PLOT.top}V${floor + 4}` }),
      svg("text", { x, y: floor + 18, "text-anchor": anchor }, inputs[index].toPrecision(Math.max(digits, 2))),
    ];
  });
}

// A strip over the bins that fail, and a column over each bin that tells its figures.
function binShapes(curve, series, width) {
  const step = width / Math.max(curve.inputs.length - 1, 1);
  const left = (index) => (PLOT.left + inputShare(index, curve.inputs) * width - step / 2).toFixed(1);
  const failing = unique(series.flatMap((each) => each.failing));
  const strip = failing.map((index) => `M${left(index)},${STRIP.gap}h${(step + 0.3).toFixed(1)}v${STRIP.height}H${left(index)}z`);
  const columns = curve.inputs.map((_, index) => {
    const at = (sizes) => (sizes[index] == null ? "none" : brief(sizes[index]));
    const text = [
      `${curve.low[index]} to ${curve.high[index]}`,
      ...series.map((each) => `${each.name}: ${at(each.errors)}${each.failing.includes(index) ? ", fails" : ""}`),
      `Bounds: ${at(curve.strict)} and ${at(curve.approximate)}`,
    ];
    const box = { class: "bin", x: left(index), width: step, height: PLOT.height - PLOT.bottom };
    return svg("rect", box, svg("title", {}, text.join("\n")));
  });
  return [svg("path", { class: "failing", d: strip.join("") }), columns];
}

applyTheme();
addEventListener("DOMContentLoaded", async () => {
  document.querySelector(".top .page").append(themeButton());
  refill(document.getElementById("plots"), sweepPlots(await payload("plots")));
});
