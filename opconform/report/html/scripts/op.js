// One op: how each backend does, its spec, its error plot and its findings.

async function opView({ name: op, query }) {
  if (!report.families.has(op)) return missingView(`This report has no op called ${op}.`);
  const spec = own(report.ops, op);
  const [curve, oldCurve] = (await payload("curves")).map((curves) => own(curves, op));
  const backend = report.backends.includes(query.backend) ? query.backend : "";
  const onBackend = (item) => allows(backend, item.backend);
  const findings = findingsOf(op).filter(onBackend);
  const changes = (report.changesByOp.get(op) ?? []).filter(onBackend);
  const suffix = backend && ` on ${backend}`;
  const family =
    spec?.family && h("a.tag", { href: address("matrix", "", { family: spec.family }) }, spec.family);
  return {
    title: op + suffix,
    content: [
      h("h1", op, " ", h("span.tags", family)),
      spec && [h("p.lead", spec.doc), h("pre.signature", spec.signature)],
      opTable(op, backend),
      backend && routeSection(op, backend),
      changes.length > 0 && section(`Changed cases${suffix}`, changeList(changes)),
      findings.length > 0 &&
        section(`Findings${suffix}`, findingList(findings, { first: findings.length > 8 ? 6 : 8 })),
      curve && plotSection(curve, oldCurve),
      section("Spec", spec ? specFacts(spec) : nothing("These results do not hold the op's spec.")),
    ],
  };
}

function opTable(op, chosen) {
  const entries = (check) => matrixRow(op, { check })?.entries;
  const rows = report.checks.filter(entries).map((check) =>
    row(
      check,
      entries(check).map((entry) => matrixCell(op, entry, { check })),
    ),
  );
  const heads = report.backends.map((backend) => {
    const current = backend === chosen;
    const href = address("op", op, { backend: current ? "" : backend });
    const title = current ? "Show all backends" : "Show its routes and dtypes";
    return [
      h("a", { href, title, "aria-current": current && "true" }, h("b", backend)),
      " ",
      h("span.version", versionText(backend)),
    ];
  });
  return (
    rows.length > 0 &&
    h("section", { onkeydown: moveInGrid }, table("table.matrix", ["Check", ...heads], rows))
  );
}

function routeSection(op, backend) {
  const [cells, oldCells] = [report.run, report.old].map((run) => cellsOf(run, op, backend));
  const rows = report.checks.flatMap((check) => {
    const [cell, old] = [cells, oldCells].map((each) => each.find((one) => one.check === check));
    const routes = unique([cell, old].flatMap((each) => Object.keys(each?.routes ?? {})));
    const lines = routes.map((route) => [h("code", route), dtypeOutcomes(check, cell, old, route)]);
    const reasons = Object.entries(cell?.reasons ?? {}).map(([why, count]) =>
      h("div", `${number(count)}: ${why}`),
    );
    if (reasons.length) lines.push([h("span.muted", "not judged"), h("div.muted", reasons)]);
    return lines.map((line, index) => row(index ? "" : check, line));
  });
  const body = rows.length
    ? table("table.routes", ["Check", "Route", "Cases"], rows)
    : nothing("No case was run.");
  return section(`Routes and dtypes on ${backend}`, body);
}

// Dtypes with the same counts share a line.
function dtypeOutcomes(check, cell, old, route) {
  const [now, before] = [cell, old].map((each) => own(each?.routes ?? {}, route) ?? {});
  const texts = (dtype) => [now, before].map((each) => countsText(own(each, dtype) ?? {}));
  const dtypes = unique([...Object.keys(now), ...Object.keys(before)]);
  const lines = [...grouped(dtypes, (dtype) => String(texts(dtype))).values()].map((same) => {
    const [text, oldText] = texts(same[0]);
    const counts = own(now, same[0]) ?? {};
    const parts = report.verdicts
      .filter((verdict) => counts[verdict])
      .map((verdict) => signed(toneOf(verdict, check), `${number(counts[verdict])} ${verdict}`));
    return h(
      "div.outcome",
      h("span", same.join(", ")),
      h(
        "span",
        parts.length ? parts : text,
        same.length > 1 && h("span.muted", " each"),
        report.old && oldText !== text && h("span.was", `was ${oldText}`),
      ),
    );
  });
  const conventions = Object.entries(own(cell?.conventions ?? {}, route) ?? {});
  return [
    lines,
    conventions.map(([name, variant]) => h("div.muted", `Fits the convention ${name} = ${variant}`)),
  ];
}

function specFacts(spec) {
  const lines = (entries, between) =>
    Object.entries(entries).map(([name, text]) => h("div.formula", h("code", h("b", name), between, text)));
  const types = Object.fromEntries(
    Object.entries(spec.types).map(([name, dtypes]) => [name, dtypes.join(", ")]),
  );
  const conventions = Object.entries(spec.conventions).map(([name, variants]) =>
    h(
      "div",
      h("code", h("b", name)),
      h(
        "ul",
        Object.entries(variants).map(([variant, meaning]) => h("li", h("code", variant), `: ${meaning}`)),
      ),
    ),
  );
  const formula = lines(spec.define, " = ");
  return facts([
    ["Dtypes", lines(types, ": ")],
    ["Rules", lines(spec.requires, ": ")],
    ["Assumptions", lines(spec.assumes, ": ")],
    ["Shapes", lines(spec.shapes, ": ")],
    ["Formula", formula.length ? formula : "None: the op is a primitive of the reference."],
    ["Gradient", lines(spec.gradient, ": ")],
    ["Conventions", conventions],
    ["Accuracy", spec.accuracy],
  ]);
}
