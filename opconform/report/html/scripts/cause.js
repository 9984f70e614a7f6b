// One root cause: where it lies, where it shows, and one report for the library's maintainers.

async function causeView({ name, query }) {
  const cause = report.causes.get(name);
  if (!cause) return missingView(`This report has no cause called ${name}.`);
  const { backend, findings, severity, old } = cause;
  const lead = report.findingsByKey.get(cause.lead);
  const [evidence, ...all] = await Promise.all([lead, ...findings].map(evidenceOf));
  const ops = unique(findings.map((finding) => finding.op)).sort();
  const each = (field) =>
    unique(all.map((one) => one[field]).filter(Boolean)).map((text) => h("div", webLink(text)));
  const from = { ...query, in: [...(query.in ?? []), `cause/${cause.key}`] };
  const example = h("a", { href: address("finding", lead.key, from) }, `${lead.op} ${lead.check}`);
  const extent = `${plural(findings.length, "finding")} in ${plural(ops.length, "op")}`;
  return {
    title: `${backend} ${cause.name}`,
    content: [
      stepsNavigation("cause", cause, query),
      h(
        "h1",
        cause.name,
        h("span.muted", ` on ${backend}`),
        " ",
        h("span.tags", standingTags(findings, severity)),
      ),
      h("p.lead", old ? `In the old run it was the cause of ${extent}.` : `The cause of ${extent}.`),
      lead.reason && h("p.reason", findingReason(lead)),
      facts([
        ["Change", report.old && changeLines(cause, query)],
        severityFact(severity, old),
        ["Ops", separated(ops.map((op) => opLink(op, { backend })))],
        ["Source", each("source")],
        ["See", each("link")],
      ]),
      upstreamSection(cause, evidence),
      section("Findings", memberList(findings, from)),
      h(
        old ? "section.past" : "section",
        h("h2", "An example: ", example),
        evidence.message && h("pre.message", evidence.message),
        evidenceSections(lead, evidence),
      ),
    ],
  };
}

function severityFact(severity, old) {
  return [old ? "Severity was" : "Severity", [h("b", severity), `: ${report.severities[severity]}`]];
}

// Some findings of a cause may be fixed while others remain.
function changeLines(cause, query) {
  const statuses = unique(cause.findings.map((finding) => finding.status));
  const namesake = [...report.causes.values()].find(
    ({ old, known, backend, name }) =>
      old !== cause.old && known && backend === cause.backend && name === cause.name,
  );
  const other = cause.old ? "The new run still has other findings of " : "The old run had more findings of ";
  return [
    statuses.map((status) => h("div", h("b", capitalised(status)), `. ${report.statuses[status]}`)),
    cause.known && namesake && h("div", other, causeLink(namesake, query), "."),
  ];
}

// What is fixed needs no report.
function upstreamSection({ findings, severity }, { upstream }) {
  if (findings.every((finding) => finding.status === "fixed")) return null;
  return section(
    "Report it",
    severity === "intended" &&
      h("p.muted", "The library means this, so its maintainers may not want a report."),
    codeBlock("Upstream report in Markdown", upstream, { folded: true }),
  );
}
