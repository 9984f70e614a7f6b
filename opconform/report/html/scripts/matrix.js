// Ops by backends.

const MATRIX_FILTERS = ["input", "op", "family", "backend", "check", "dtype", "verdict", "change"];

function matrixView({ query }) {
  const lead =
    "The worst verdict of each op on each backend. Open a cell for its routes, dtypes and findings.";
  const rowsOf = (op, chosen) => [matrixRow(op, chosen)];
  return matrixPage({ title: "Matrix", lead, rowsOf, otherwise: "No op matches.", withTotals: true }, query);
}

function matrixPage({ title, lead, rowsOf, otherwise, withTotals = false }, query) {
  const rowsFor = (chosen) =>
    [...report.families.keys()].flatMap((op) => rowsOf(op, chosen)).filter(Boolean);
  const opsIn = (rows) => unique(rows.map((each) => each.op)).length;
  const draw = (chosen) => {
    const rows = rowsFor(chosen);
    const shown = rows.filter((each) => isWorthARow(each, chosen));
    const hidden = rows.length - shown.length;
    const left = hidden ? `, and ${number(hidden)} that no backend here has` : "";
    return {
      count: `${plural(opsIn(shown), "op")}${left}`,
      content: [
        inputNote(chosen),
        rows.length ? [matrixLegend(), matrixTable(rows, shown, chosen, withTotals)] : nothing(otherwise),
      ],
    };
  };
  const filters = { names: MATRIX_FILTERS, hint: "Op or route", withDefaults: withDefaultInput };
  return { title, content: [h("h1", title), h("p.lead", lead), filtered(query, filters, draw)] };
}

// An op that every backend lacks is named in the totals, unless the reader asked for it.
function isWorthARow({ entries }, chosen) {
  const asked = chosen.op?.length || chosen.verdict?.includes("unsupported");
  return asked || entries.some((entry) => entry.offered || entry.uncounted || entry.marks.length);
}

function inputNote(chosen) {
  if (!report.by_input) return h("p.scope", "All input is counted: there are no counts of ordinary input.");
  const inputs = Object.keys(report.inputs).filter((input) => allowsInput(chosen, input));
  if (inputs.length === Object.keys(report.inputs).length) return null;
  const all = { ...chosen, input: [ALL_INPUT] };
  const { view } = currentAddress();
  return h(
    "p.scope",
    inputs.length > 0 && `Only ${inputs.join(" and ")} input is counted`,
    inputs.length === 1 && `: ${report.inputs[inputs[0]]}`,
    inputs.length > 0 && ". ",
    h("a", { href: address(view, "", all) }, "Count all input"),
  );
}

// The rates and totals are those of all `rows`, of which some are `shown`.
function matrixTable(rows, shown, chosen, withTotals) {
  const backends = chosenBackends(chosen);
  const heads = backends.map((backend, index) => {
    const { pass, approximate, judged, all } = totals(summed(rows.map((each) => each.entries[index].counts)));
    const rates = `${percent(pass + approximate, judged)} pass · ${percent(judged, all)} coverage`;
    return h(
      "th",
      { scope: "col" },
      h("b", backend),
      " ",
      h("span.version", versionText(backend)),
      h("span.rates", judged ? rates : "nothing judged"),
    );
  });
  const families = [...grouped(shown, (each) => each.family)].sort(([a], [b]) => a.localeCompare(b, "en"));
  const bodies = families.map(([family, members]) =>
    h(
      "tbody",
      family && h("tr.family", h("th", { scope: "rowgroup", colspan: heads.length + 1 }, family)),
      // A row may count fewer cases than the reader chose.
      members.map(({ op, entries, remark, narrowed = chosen }) =>
        h(
          "tr",
          h("th", { scope: "row" }, opLink(op, opQuery(narrowed)), remark && h("span.remark", remark)),
          entries.map((entry) => h("td", matrixCell(op, entry, narrowed))),
        ),
      ),
    ),
  );
  const head = h("thead", h("tr", h("th", { scope: "col" }, "Op"), heads));
  const sums = withTotals && totalRows(rows, backends, chosen);
  const grid = h("table.matrix", { onkeydown: moveInGrid }, head, sums, bodies);
  grid.style.setProperty("--backends", backends.length);
  return h(heads.length > 4 ? "div.scroller" : "div.scroller.fits", grid);
}

function matrixCell(op, { backend, parts, counts, old, uncounted, lacks, marks }, chosen) {
  const { judged } = totals(counts);
  const worst = uncounted ? { tone: findingTone(uncounted), verdict: uncounted.verdict } : worstOf(parts);
  const sought = (chosen.verdict ?? []).filter((verdict) => own(counts, verdict));
  const soughtLabel = (verdict) =>
    signed(worstOf(parts, [verdict]).tone, `${number(counts[verdict])} ${verdict}`);
  const label = worst.verdict || noVerdictText(backend, counts, lacks);
  const changed = report.old && outcomeText(old) !== outcomeText(counts);
  const remarks = [
    uncounted && `only a finding's own case fails${totals(counts).failed ? " on ordinary input" : ""}`,
    ...remarkTexts(counts),
    lacks.parts.length > 0 && `lacks ${lacks.parts.join(", ")}`,
  ];
  return h(
    `a.cell.${worst.tone}${chosen.verdict?.length && !sought.length ? ".aside" : ""}`,
    { href: address("op", op, opQuery({ ...chosen, backend })), title: countsText(counts) },
    h(
      "span.line",
      sought.length ? sought.map(soughtLabel) : signed(worst.tone, label),
      judged > 0 && h("span.small", outcomeText(counts)),
    ),
    judged > 0 && h("span.line", bar(counts), h("span.small.coverage", coverageText(counts))),
    remarks.filter(Boolean).map((text) => h("span.small", text)),
    (changed || marks.length > 0) &&
      h(
        "span.line",
        h(
          "span.tags",
          marks.map((mark) => changeTag(mark.text, mark.worse)),
        ),
        changed && h("span.was", `was ${outcomeText(old)}`),
      ),
  );
}

function noVerdictText(backend, counts, lacks) {
  const ran = backendIn(report.run, backend);
  if (!ran) return "not run";
  if (!lacks.whole) return outcomeText(counts);
  return ran.own ? "not offered" : "unsupported";
}

function matrixLegend() {
  const tones = {
    serious: report.by_input ? "fails on ordinary input" : "fails on valid input",
    minor: report.by_input
      ? "fails only on edge or invalid input"
      : "wrong only on NaN, infinity, overflow or invalid input",
    approximate: "approximates",
    pass: "passes",
  };
  return h(
    "div.key",
    h(
      "p.legend",
      Object.entries(tones).map(([tone, text]) => signed(tone, text)),
    ),
    barLegend(),
  );
}
