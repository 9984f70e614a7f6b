// Long lists, drawn a part at a time.

const LIST_STEP = 100;

// Appends to `list`, and gives the button that appends more. `key` tells it from the other lists of its view.
function growing(list, items, draw, { key, first = LIST_STEP }) {
  const memory = viewMemory;
  let shown = 0;
  const button = h("button.more", { type: "button", onclick: more });

  function extend(count) {
    const added = items.slice(shown, shown + count).map(draw);
    for (const element of added) list.append(element);
    shown += added.length;
    memory.set(`shown ${key}`, shown);
    button.hidden = shown === items.length;
    const left = items.length - shown;
    refill(button, left > LIST_STEP ? `Show ${LIST_STEP} more of ${number(left)}` : `Show the other ${left}`);
    return added;
  }

  function more() {
    extend(LIST_STEP)[0].querySelector("a, summary")?.focus();
  }

  extend(Math.max(first, memory.get(`shown ${key}`) ?? 0));
  return button;
}

// One page of `count` things at a time, starting with the page that holds `start`.
function paged(key, count, size, start, draw, noun) {
  // A little over a page is not worth two.
  if (count <= 1.5 * size) return draw(0, count);
  const [content, place] = [h("div"), h("span.muted", { role: "status" })];
  const pages = Math.ceil(count / size);
  const memory = viewMemory;
  let page = memory.get(`page ${key}`) ?? Math.floor(start / size);

  function turn(step) {
    page = (page + step + pages) % pages;
    if (step) memory.set(`page ${key}`, page);
    const [from, to] = [page * size, Math.min(count, (page + 1) * size)];
    refill(content, draw(from, to));
    refill(place, `${noun} ${number(from + 1)} to ${number(to)} of ${number(count)}`);
  }

  turn(0);
  const button = (label, step) => h("button", { type: "button", onclick: () => turn(step) }, label);
  return [content, h("p.pager", button("Earlier", -1), button("Later", 1), place)];
}
