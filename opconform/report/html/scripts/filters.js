// A search box and menus above a list, kept in step with the address.

// A menu with more choices than this can be searched.
const LONG_MENU = 14;

// `draw(chosen)` gives the list's `count` as text, and its `content`. There is a search box if there is a
// `hint` for it. `withDefaults` fills in what the reader left open.
function filtered(query, { names, hint, withDefaults = (chosen) => chosen }, draw) {
  let chosen = chosenIn(query, names);
  const [count, notes, list] = [h("span", { role: "status" }), h("div"), h("div")];
  const search = h("input", {
    type: "search",
    name: "q",
    value: chosen.q?.join(" "),
    placeholder: hint,
    spellcheck: "false",
    oninput: () => update({ ...chosen, q: [search.value].filter(Boolean) }),
  });
  const menus = names
    .filter((name) => filterChoices(name).length)
    .map((name) => filterMenu(name, chosen[name], (values) => choose(name, values)));
  const form = h(
    "form.filters",
    { role: "search", autocomplete: "off", onsubmit: (event) => event.preventDefault() },
    hint && h("label.search", h("span", "Search"), search),
    menus.map((menu) => menu.element),
  );
  const clear = h("button.inline", { type: "button", onclick: clearAll }, "Clear filters");

  function choose(name, values) {
    // Leaving the input out of the address would bring its default back.
    const hasDefault = withDefaults({})[name];
    update({ ...chosen, [name]: hasDefault && !values.length ? [ALL_INPUT] : values });
  }

  function clearAll() {
    search.value = "";
    update({});
    form.querySelector("input[name=q], summary").focus();
  }

  function update(next) {
    chosen = next;
    replaceQuery(chosen);
    show(chosen);
  }

  function show(given) {
    const inForce = withDefaults(chosen);
    const drawn = draw(inForce);
    clear.hidden = !Object.values(chosen).some((values) => values.length);
    for (const menu of menus) menu.show(inForce[menu.name]);
    refill(count, drawn.count);
    refill(
      notes,
      addressFaults({ ...given, ...chosen }, names, hint).map((text) => h("p.notice", text)),
    );
    refill(list, drawn.content);
  }

  show(query);
  return [form, h("p.tally", count, clear), notes, list];
}

// An address may be mistyped, or come from another run.
function addressFaults(query, names, searches) {
  const taken = searches ? ["q"] : [];
  return Object.entries(query).flatMap(([name, values]) => {
    if (taken.includes(name)) return [];
    if (!names.includes(name)) return [`This view has no filter called ${name}.`];
    const known = name === "input" ? [ALL_INPUT, ...Object.keys(report.inputs)] : filterChoices(name);
    return values
      .filter((value) => !known.includes(value))
      .map((value) => `This report has no ${name} called ${value}.`);
  });
}

// A list of tick boxes that drops down. `show(values)` ticks them, and `onChange` is told those ticked.
function filterMenu(name, chosen = [], onChange) {
  const meanings = own({ input: report.inputs, severity: report.severities }, name) ?? {};
  const choices = unique([...filterChoices(name), ...(name === "input" ? [] : chosen)]);
  const boxes = choices.map((value) => h("input", { type: "checkbox", name, value }));
  const labels = boxes.map((box) =>
    h("label", box, h("span", box.value, own(meanings, box.value) && h("span.remark", meanings[box.value]))),
  );
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const narrow = ({ target }) => {
    for (const label of labels) label.hidden = !matchesSearch([target.value], [label.textContent]);
  };
  const title = capitalised(name);
  const value = h("span.value");
  const summary = h("summary", h("span.label", title), value);
  const panel = h(
    "div.choices",
    { role: "group", "aria-label": title, tabindex: -1 },
    choices.length > LONG_MENU &&
      h("input", { type: "search", placeholder: "Find", "aria-label": `Find ${name}`, oninput: narrow }),
    h("div", { onchange: () => onChange(ticked()) }, labels),
  );
  const element = h("details.menu", { name: "filters", onkeydown: closeOnEscape }, summary, panel);

  function closeOnEscape(event) {
    if (event.key !== "Escape") return;
    element.open = false;
    summary.focus();
  }

  function show(values = []) {
    for (const box of boxes) box.checked = values.includes(box.value);
    refill(value, ticked().join(", ") || "all").classList.toggle("chosen", ticked().length > 0);
    summary.title = ticked().join(", ");
  }

  return { name, element, show };
}

function closeOtherMenus({ target }) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
}
