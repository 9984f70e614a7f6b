// Keys, beyond the Tab and Enter that reach everything.

const SHORTCUTS = [
  [["/"], "Search."],
  [["↑", "↓", "←", "→"], "Move in the matrix, in a list, or along a plot."],
  [["p", "n"], "The previous or next finding or cause."],
  [["u"], "Up, to its list."],
  [["Esc"], "Close a filter's menu."],
];

function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

function handleShortcut(event) {
  if (hasModifier(event) || event.target.matches("input[type=search]")) return;
  const search = document.querySelector("input[name=q]");
  if (event.key === "/") {
    event.preventDefault();
    if (search) search.focus();
    else go(address("findings"), "input[name=q]");
  }
  const step = own({ p: "prev", n: "next", u: "up" }, event.key);
  if (step) document.querySelector(`a[rel=${step}]`)?.click();
}

function moveFocus(event, target) {
  if (!target || hasModifier(event)) return;
  event.preventDefault();
  target.focus();
}

function moveInList(event) {
  const step = own({ ArrowUp: -1, ArrowDown: 1 }, event.key);
  if (!step) return;
  const stops = [...event.currentTarget.querySelectorAll("a.entry, summary")].filter(
    (stop) => stop.matches("summary") || !stop.closest("details:not([open])"),
  );
  moveFocus(event, stops[stops.indexOf(event.target) + step]);
}

function moveInGrid(event) {
  const step = own(
    { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] },
    event.key,
  );
  const cell = event.target.closest("td, th");
  if (!step || !cell || cell.closest(".totals")) return;
  const rows = [...cell.closest("table").rows].filter((each) => !each.matches(".family, .totals tr"));
  const next = rows[rows.indexOf(cell.parentElement) + step[0]]?.cells[cell.cellIndex + step[1]];
  moveFocus(event, next?.querySelector("a"));
}
