// Tensors: one as a grid, or several answers element by element.

const GRID_COLUMNS = 8;
const LONGEST_UNWRAPPED = 12;
const GRID_ROWS = 16;
const ELEMENT_ROWS = 16;
const PREVIEW_VALUES = 12;

function typeText({ dtype, shape }) {
  return `${dtype ?? "?"}[${shape ? shape.join(",") : "?"}]`;
}

function indexText(position, shape) {
  const index = [];
  for (const size of [...shape].reverse()) {
    index.unshift(position % size);
    position = Math.floor(position / size);
  }
  return `[${index.join(",")}]`;
}

function valueText(value, wrong) {
  return wrong
    ? h("mark", h("span.sign", { role: "img", "aria-label": "wrong" }, SIGNS.serious), value)
    : value;
}

function range(from, to) {
  return Array.from({ length: to - from }, (_, index) => from + index);
}

// A row for each run of the last axis, labelled with the index of its first element. Long runs wrap.
function tensorGrid(tensor, label = "") {
  const caption = h(
    "figcaption",
    label && `${label} `,
    h("b", tensor.name),
    " ",
    h("code", typeText(tensor)),
  );
  const { values } = tensor;
  if (!values?.length) return h("figure.tensor", caption, values && h("p.muted", "no elements"));
  const [shape, wrong] = [tensor.shape ?? [values.length], new Set(tensor.wrong)];
  const length = shape.at(-1) || 1;
  const columns = length <= LONGEST_UNWRAPPED ? length : GRID_COLUMNS;
  const rowsPerRun = Math.ceil(length / columns);
  const count = Math.ceil(values.length / length) * rowsPerRun;
  const line = (index) => {
    const run = Math.floor(index / rowsPerRun) * length;
    const from = run + (index % rowsPerRun) * columns;
    const value = (position) => position < run + length && valueText(values[position], wrong.has(position));
    return h(
      "tr",
      count > 1 && h("th", { scope: "row" }, indexText(from, shape)),
      range(from, from + columns).map((position) => h("td", value(position))),
    );
  };
  const draw = (from, to) => h("div.scroller", h("table.values", h("tbody", range(from, to).map(line))));
  const first = tensor.wrong[0] ?? 0;
  const start = Math.floor(first / length) * rowsPerRun + Math.floor((first % length) / columns);
  return h("figure.tensor", caption, paged(`${label} ${tensor.name}`, count, GRID_ROWS, start, draw, "rows"));
}

function linesUp(expected, got) {
  const whole = (tensor) => tensor?.values?.length && tensor.shape;
  return Boolean(whole(expected) && whole(got)) && String(expected.shape) === String(got.shape);
}

// `answers` are pairs of a heading and a tensor that lines up with `expected`. The first is the finding's own.
function elementTable(expected, answers) {
  const [, got] = answers[0];
  const size = expected.values.length;
  const columns = [["expected", expected], ...answers];
  const marks = columns.map(([, tensor]) => new Set(tensor.wrong));
  const headers = columns.map(([heading, { dtype }]) => [
    heading,
    got.dtype !== expected.dtype && h("span.remark", dtype),
  ]);
  const line = (position) =>
    row(
      indexText(position, expected.shape),
      columns.map(([, tensor], column) => valueText(tensor.values[position], marks[column].has(position))),
    );
  const [body, memory, key] = [h("div"), viewMemory, `only wrong ${expected.name}`];

  function show(onlyWrong) {
    const positions = onlyWrong ? got.wrong : range(0, size);
    const draw = (from, to) =>
      table("table.values.elements", ["index", ...headers], positions.slice(from, to).map(line));
    const start = onlyWrong ? 0 : (got.wrong[0] ?? 0);
    const noun = onlyWrong ? "wrong elements" : "elements";
    refill(body, paged(`${noun} ${expected.name}`, positions.length, ELEMENT_ROWS, start, draw, noun));
    memory.set(key, onlyWrong);
  }

  const onchange = () => show(toggle.checked);
  const toggle = h("input", { type: "checkbox", checked: memory.get(key), onchange });
  show(toggle.checked);
  const wrong = got.wrong.length;
  const caption = h(
    "figcaption",
    h("b", expected.name),
    " ",
    h("code", typeText(expected)),
    wrong > 0 && h("span.muted", ` · ${number(wrong)} of ${number(size)} wrong`),
    wrong > 0 && wrong < size && size > GRID_COLUMNS && h("label.toggle", toggle, "Only wrong elements"),
  );
  return h("figure.tensor", caption, body);
}

function tensorPreview(tensor) {
  const [values, wrong] = [tensor.values ?? [], new Set(tensor.wrong)];
  const shown = values
    .slice(0, PREVIEW_VALUES)
    .map((value, position) => valueText(value, wrong.has(position)));
  return h(
    "code.preview",
    `${tensor.name}: ${typeText(tensor)}`,
    shown.length > 0 && [" = ", separated(shown)],
    values.length > PREVIEW_VALUES && ", …",
  );
}
