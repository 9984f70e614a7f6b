// One op: how each backend does, its spec, its error plot and its findings.

const OP_FILTERS = ["input", "backend", "check", "dtype", "verdict"];
const OP_CAUSES = 8;

// The filters of a matrix that an op's page keeps.
function opQuery(chosen) {
  return Object.fromEntries(OP_FILTERS.map((name) => [name, chosen[name]]));
}

async function opView({ name: op, query }) {
  if (!report.families.has(op)) return missingView(`This report has no op called ${op}.`);
  const spec = own(report.ops, op);
  const [curve, oldCurve] = (await payload("curves")).map((curves) => own(curves, op));
  const family =
    spec?.family && h("a.tag", { href: address("matrix", "", { family: spec.family }) }, spec.family);
  const draw = (chosen) => {
    const backends = chosen.backend?.length ? chosenBackends(chosen) : [];
    const suffix = backends.length ? ` on ${backends.join(", ")}` : "";
    const changes = (report.changesByOp.get(op) ?? []).filter(
      (change) => allows(chosen.backend, change.backend) && allows(chosen.check, change.check),
    );
    return {
      content: [
        opTable(op, chosen),
        backends.map((backend) => routeSection(op, backend, chosen)),
        changes.length > 0 && section(`Changed cases${suffix}`, changeList(changes)),
        opFindings(op, chosen, `Findings${suffix}`),
      ],
    };
  };
  return {
    title: op,
    content: [
      h("h1", op, " ", h("span.tags", family)),
      spec && [h("p.lead", spec.doc), h("pre.signature", spec.signature)],
      filtered(query, { names: OP_FILTERS }, draw),
      curve && plotSection(curve, oldCurve),
      section("Spec", spec ? specFacts(spec) : nothing("These results do not hold the op's spec.")),
    ],
  };
}

function opFindings(op, chosen, title) {
  const { backend } = chosen;
  const all = findingsOf(op).filter((finding) => allows(backend, finding.backend));
  const findings = all.filter((finding) => findingMatches(finding, chosen));
  const left = all.length - findings.length;
  return (
    all.length > 0 &&
    section(
      title,
      findings.length > 0 && causeList(findings, { ...chosen, in: [`op/${op}`] }, OP_CAUSES),
      left > 0 &&
        h(
          "p.scope",
          `The filters leave out ${plural(left, "finding")}. `,
          h("a", { href: address("op", op, { backend }) }, "Show all"),
        ),
    )
  );
}

// It keeps every backend, to compare with. The chosen ones have their routes and findings below it.
function opTable(op, chosen) {
  const line = (label, narrowed) =>
    row(
      label,
      report.backends.map((backend) => matrixCell(op, matrixEntry(op, backend, narrowed), narrowed)),
    );
  const cells = [report.run, report.old].flatMap((run) => chosenCells(run, op, chosen));
  const checks = report.checks.filter((check) => cells.some((cell) => cell.check === check));
  if (!checks.length) return nothing("No case matches.");
  const heads = report.backends.map((backend) => {
    const current = chosen.backend?.includes(backend);
    const href = address("op", op, { ...chosen, backend: current ? "" : backend });
    const title = current ? "Show all backends" : "Show its routes and dtypes";
    return [
      h("a", { href, title, "aria-current": current && "true" }, h("b", backend)),
      " ",
      h("span.version", versionText(backend)),
    ];
  });
  const rows = [
    checks.length > 1 && line(h("b", "Total"), chosen),
    checks.map((check) => line(check, { ...chosen, check: [check] })),
  ];
  return h("div", { onkeydown: moveInGrid }, table("table.matrix", ["Check", ...heads], rows));
}

function routeSection(op, backend, chosen) {
  const [cells, oldCells] = [report.run, report.old].map((run) =>
    chosenCells(run, op, chosen).filter((cell) => cell.backend === backend),
  );
  const rows = report.checks.flatMap((check) => {
    const [cell, old] = [cells, oldCells].map((each) => each.find((one) => one.check === check));
    const [lanes, oldLanes] = [cell, old].map((each) => (each?.lanes.length ? partsIn(each, chosen) : []));
    const lines = unique([...lanes, ...oldLanes].map((lane) => lane.route)).map((route) => {
      const ofRoute = (each) => each.filter((lane) => lane.route === route);
      const conventions = Object.entries(own(cell?.conventions ?? {}, route) ?? {}).map(([name, variant]) =>
        h("div.muted", `Fits the convention ${name} = ${variant}`),
      );
      return [h("code", route), [dtypeOutcomes(ofRoute(lanes), ofRoute(oldLanes)), conventions]];
    });
    const reasons = Object.entries(cell?.reasons ?? {}).map(([why, count]) =>
      h("div", `${number(count)}: ${why}`),
    );
    // The results have the reasons for the whole cell only.
    const whole = lanes.length < cell?.lanes.length && ", in any dtype and input";
    if (reasons.length)
      lines.push([h("span.muted", "not run or not judged", whole), h("div.muted", reasons)]);
    return lines.map((line, index) => row(index ? "" : check, line));
  });
  const body = rows.length
    ? table("table.routes", ["Check", "Route", "Cases"], rows)
    : nothing("No case was run.");
  return section(`Routes and dtypes on ${backend}`, body);
}

// Dtypes with the same counts share a line.
function dtypeOutcomes(lanes, oldLanes) {
  const partsOf = (each, dtype) => each.filter((lane) => lane.dtype === dtype);
  const texts = (dtype) => [lanes, oldLanes].map((each) => countsText(countsOf(partsOf(each, dtype))));
  const dtypes = unique([...lanes, ...oldLanes].map((lane) => lane.dtype));
  return [...grouped(dtypes, (dtype) => String(texts(dtype))).values()].map((same) => {
    const [text, oldText] = texts(same[0]);
    const parts = partsOf(lanes, same[0]);
    const counts = countsOf(parts);
    const labels = report.verdicts
      .filter((verdict) => counts[verdict])
      .map((verdict) => signed(worstOf(parts, [verdict]).tone, `${number(counts[verdict])} ${verdict}`));
    return h(
      "div.outcome",
      h("span", same.join(", ")),
      h(
        "span",
        labels.length ? separated(labels, " ") : text,
        same.length > 1 && h("span.muted", " each"),
        labels.length > 0 && remarkTexts(counts).map((remark) => h("span.remark", remark)),
        report.old && oldText !== text && h("span.was", `was ${oldText}`),
      ),
    );
  });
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
