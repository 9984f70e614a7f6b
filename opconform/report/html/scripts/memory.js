// How each address was left: where it was scrolled to, and what was expanded. It outlasts a reload.

const MEMORY_KEY = `opconform-views:${location.pathname}`;
let memories = new Map();
// That of the address that is shown.
let viewMemory = new Map();

function loadMemories() {
  const stored = withStorage("sessionStorage", (storage) => JSON.parse(storage.getItem(MEMORY_KEY)));
  memories = new Map((stored ?? []).map(([place, entries]) => [place, new Map(entries)]));
}

function storeMemories() {
  const entries = [...memories].map(([place, memory]) => [place, [...memory]]);
  withStorage("sessionStorage", (storage) => storage.setItem(MEMORY_KEY, JSON.stringify(entries)));
}

// Turns `viewMemory` to the current address. The order of its filters does not matter, nor does `at`.
function arrive() {
  const { view, name, query } = currentAddress();
  const filters = Object.entries(query).filter(([key]) => key !== "at");
  const place = address(view, name, Object.fromEntries(filters.sort()));
  if (!memories.has(place)) memories.set(place, new Map());
  viewMemory = memories.get(place);
}

// A part that the reader can expand. `key` tells it from the others of its view.
function fold(key, summary, content, open = false) {
  const memory = viewMemory;
  const element = h("details", { open: memory.get(`open ${key}`) ?? open }, h("summary", summary), content);
  // The toggle event comes a moment after the click, and a reload can get in between.
  element.firstChild.addEventListener("click", () => memory.set(`open ${key}`, !element.open));
  element.addEventListener("toggle", () => memory.set(`open ${key}`, element.open));
  return element;
}
