// Lists of findings, grouped by cause.

const FINDING_FILTERS = ["severity", "status", "backend", "op", "family", "check", "dtype", "verdict"];
const CAUSE_OPS_NAMED = 6;

function findingsView({ query }) {
  const draw = (chosen) => {
    const findings = report.findings.filter((finding) => findingMatches(finding, chosen));
    const causes = `${number(byCause(findings).length)} of ${plural(report.causes.size, "cause")}`;
    return {
      count: `${causes}, with ${plural(findings.length, "finding")}`,
      content: findings.length ? causeList(findings, chosen) : nothing(noFindingText(chosen)),
    };
  };
  const lead = "Findings that have one root cause stand together. New ones come first, then the worst.";
  const list = filtered(query, { names: FINDING_FILTERS, hint: "Op, route or text" }, draw);
  return { title: "Findings", content: [h("h1", "Findings"), h("p.lead", lead), list] };
}

function noFindingText(chosen) {
  const severities = Object.keys(report.severities).filter((severity) => allows(chosen.severity, severity));
  const checked = (backend) => severities.some((severity) => wasChecked(backend, severity));
  const backends = chosenBackends(chosen);
  if (severities.length && backends.length && !backends.some(checked))
    return `Not checked: the run judged no case that could show such a finding. ${report.run.scope}`;
  return report.findings.length ? "No finding matches." : `No finding. ${report.run.scope}`;
}

// The severity is that of its cause, so that a list has as many causes as the overview counts.
function findingMatches(finding, chosen) {
  const { key, cause, backend, op, check, when, reason, message } = finding;
  const texts = [key, cause.name, backend, op, check, when, reason, message];
  return (
    allows(chosen.severity, cause.severity) &&
    allows(chosen.status, finding.status) &&
    allows(chosen.backend, backend) &&
    allows(chosen.op, op) &&
    allows(chosen.family, report.families.get(op)) &&
    allows(chosen.check, check, finding.step_of.length > 0 && "decomposed", finding.anchors.length > 0 && "fused") &&
    allows(chosen.dtype, ...finding.dtypes) &&
    allows(chosen.verdict, ...finding.verdicts) &&
    allowsInput(chosen, ...finding.inputs) &&
    matchesSearch(chosen.q, [...texts, ...finding.routes, ...finding.verdicts])
  );
}

// Lists of findings. Each cause stands where its first finding does.
function byCause(findings) {
  return [...grouped(findings, (finding) => finding.cause).values()];
}

// `from` tells the page of each entry which list it was opened from: see `browsedList`.
function causeList(findings, from, first = LIST_STEP) {
  const draw = (group) => (group.length > 1 ? causeEntry(group, from) : findingEntry(group[0], from));
  return entryList(byCause(findings), draw, first);
}

// The findings of one cause.
function memberList(findings, from) {
  const alone = findings.map((finding) => [finding]);
  return entryList(alone, ([finding]) => findingEntry(finding, from, { member: true }), LIST_STEP);
}

// It reaches at least as far as the entry that the address is `at`.
function entryList(groups, draw, first) {
  const at = String(currentAddress().query.at);
  const reach = groups.findIndex((group) => group.some((each) => marksOf(each).includes(at))) + 1;
  const list = h("ul.rows", { onkeydown: moveInList });
  return [list, growing(list, groups, draw, { key: "findings", first: Math.max(first, reach) })];
}

// What `at` calls a finding, and its cause.
function marksOf(finding) {
  return [`finding/${finding.key}`, `cause/${finding.cause.key}`];
}

function causeEntry(findings, from) {
  const [{ cause }] = findings;
  const ops = unique(findings.map((finding) => finding.op));
  const more = ops.length > CAUSE_OPS_NAMED ? ` and ${number(ops.length - CAUSE_OPS_NAMED)} more` : "";
  const some = findings.length < cause.findings.length ? `${number(findings.length)} of ` : "";
  const members = h(
    "ul.members",
    findings.map((finding) => findingEntry(finding, from, { member: true })),
  );
  return h(
    "li.cause",
    h(
      "a.entry",
      { href: address("cause", cause.key, from), "data-at": `cause/${cause.key}` },
      h(
        "span.what",
        h("b", ops.slice(0, CAUSE_OPS_NAMED).join(", "), more),
        findingVerdict(findings[0]),
        h("span.muted", `${cause.backend} · cause ${cause.name}`),
      ),
      h("span.tags", standingTags(findings, cause.severity)),
      h("span.why.clipped", findingReason(findings[0])),
    ),
    fold(cause.key, `${some}${plural(cause.findings.length, "finding")}`, members),
  );
}

// Under its cause, a finding shows its own message, since the reason is mostly the same.
function findingEntry(finding, from, { member = false } = {}) {
  const { backend, check, when, cause } = finding;
  const others = !member && cause.findings.length > 1 && ` · cause ${cause.name}`;
  const why = findingReason(finding, member ? finding.message : undefined);
  return h(
    "li",
    h(
      "a.entry",
      { href: address("finding", finding.key, from), "data-at": `finding/${finding.key}` },
      h(
        "span.what",
        h("b", finding.op),
        findingVerdict(finding),
        h("span.muted", `${backend} · ${check}`, others),
      ),
      h(
        "span.tags",
        h("span.muted.cases", plural(finding.count, "case")),
        standingTags([finding], finding.severity),
      ),
      h("span.why.clipped", separated([why, when && h("span.muted", when)], " · ")),
    ),
  );
}
