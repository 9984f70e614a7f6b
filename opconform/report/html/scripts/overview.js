// The first screen: how each backend does, what is new, and what matters most.

const LEADING_FINDINGS = 6;

function overviewView() {
  return {
    title: "Overview",
    content: [
      h("h1", report.headline),
      h("p.lead", report.subtitle),
      notices(),
      alarmList("Not judged", report.run.unjudged),
      alarmList("Lost since the last accept", report.run.lost),
      h("div.cards", report.backends.map(backendCard)),
      report.backends.length > 0 && h("div.key", barLegend(), h("p.muted", RATES_EXPLAINED)),
      h("div.columns", report.old ? leadingChanges() : leadingFaults()),
      report.findings.length > 0 && severityTable(),
      report.checks.length > 0 && checkTable(),
      absentFaults(),
    ],
  };
}

const RATES_EXPLAINED = "Pass rate is among judged cases. Coverage is the share of cases that were judged.";

function notices() {
  const alarms = (run, label) => [
    run.errors.length > 0 &&
      h(
        "p.notice.alarm",
        h("b", `The ${label} is incomplete. `),
        "It had ",
        h("a", { href: address("run") }, plural(run.errors.length, "error")),
        ", which are faults of opconform, an adapter or a spec.",
      ),
    Object.entries(run.unavailable).map(([name, reason]) =>
      h("p.notice.alarm", h("b", `${name} did not start in the ${label}: `), reason),
    ),
  ];
  return [
    report.old ? [alarms(report.old, "old run"), alarms(report.run, "new run")] : alarms(report.run, "run"),
    report.notes.map((note) => h("p.notice", note)),
  ];
}

function alarmList(title, lines) {
  if (!lines.length) return null;
  const list = h("div");
  const draw = (line) => h("p.notice.alarm", line);
  return section(title, list, growing(list, lines, draw, { first: 10 }));
}

function backendCard(name) {
  const [now, before] = [report.run, report.old].map((run) => backendIn(run, name)?.score);
  const score = now ?? before;
  const figure = (field, label) =>
    h(
      "div.figure",
      h("b", score[field]),
      h("span", label),
      now && before && h("span.was", before[field] === now[field] ? "unchanged" : `was ${before[field]}`),
    );
  const findings = grouped(
    report.findings.filter((finding) => finding.backend === name),
    (f) => f.status,
  );
  const tallies = Object.keys(report.statuses).map((status) => {
    const count = findings.get(status)?.length ?? 0;
    if (!count) return status === "new" && "0 new";
    return findingsLink(h(status === "new" ? "b" : "span", `${number(count)} ${status}`), {
      backend: name,
      status,
    });
  });
  const alone = report.old && !(now && before) && h("span.tag", now ? "new run only" : "old run only");
  return h(
    "section.card",
    h("h2", name, " ", h("span.version", versionText(name)), " ", alone),
    h("div.figures", figure("pass_rate", "pass rate"), figure("coverage", "coverage")),
    h("div", { title: countsText(score.counts) }, bar(score.counts)),
    h(
      "p.muted",
      `${score.ops_judged} of ${plural(score.ops, "op")} judged, ${score.ops_clean} with no failure`,
    ),
    h("p", "Findings: ", separated(tallies, " · ")),
  );
}

function leading(title, status, otherwise) {
  const findings = report.findings.filter((finding) => finding.status === status);
  if (!findings.length) return otherwise && h("p.all-clear", signed("pass", otherwise));
  const all =
    findings.length > LEADING_FINDINGS && findingsLink(`All ${number(findings.length)}`, { status });
  return h(
    "section",
    h("div.heading", h("h2", title), all),
    findingList(findings.slice(0, LEADING_FINDINGS)),
  );
}

function leadingFaults() {
  const judged = report.run.backends.some((backend) => totals(backend.score.counts).judged);
  return [
    leading("New findings, worst first", "new", judged && "No new finding."),
    leading("Known faults that matter most", "known"),
  ];
}

function leadingChanges() {
  const all = h("a", { href: address("changes") }, `All ${number(report.changes.length)}`);
  return [
    leading("New findings, worst first", "new", "No new finding."),
    report.changes.length > 0 &&
      h(
        "section",
        h("div.heading", h("h2", "Changed cases"), all),
        changeList(report.changes.slice(0, LEADING_FINDINGS)),
      ),
    leading("Fixed", "fixed"),
    leading("Remaining faults that matter most", "remaining"),
  ];
}

function severityTable() {
  const statuses = report.old ? ["new", "fixed", "remaining"] : ["new", "known"];
  const rows = report.severities.map((text, rank) => {
    const cells = report.backends.map((backend) => {
      const findings = report.findings.filter((f) => f.backend === backend && f.severity === rank);
      const links = statuses.map((status) => {
        const count = findings.filter((finding) => finding.status === status).length;
        const label = h(status === "new" ? "b" : "span", `${number(count)} ${status}`);
        return count > 0 && findingsLink(label, { backend, severity: String(rank + 1), status });
      });
      return links.some(Boolean) ? separated(links, " · ") : h("span.muted", "none");
    });
    return row(capitalised(text), cells);
  });
  return section(
    "Findings by severity",
    table("table.by-backend", ["Worst first", ...report.backends], rows),
  );
}

function checkTable() {
  const rates = (score) => `${score.pass_rate} pass · ${score.coverage} coverage`;
  const judged = (score) => score && totals(score.counts).judged > 0;
  const rows = report.checks.map((check) => {
    const cells = report.backends.map((name) => {
      const [now, before] = [report.run, report.old].map((run) => backendIn(run, name)?.checks[check]);
      const changed = judged(before) && (!now || rates(now) !== rates(before));
      return [
        judged(now) ? [rates(now), bar(now.counts)] : h("span.muted", outcomeText(now?.counts ?? {})),
        changed && h("span.was", `was ${rates(before)}`),
      ];
    });
    return row(h("a", { href: address("matrix", "", { check }) }, check), cells);
  });
  return section("Cases by check", table("table.by-backend", ["Check", ...report.backends], rows));
}

function absentFaults() {
  if (!report.run.absent.length) return null;
  const list = h("ul.rows");
  const draw = (fault) =>
    h(
      "li.entry",
      h("span.what", h("b", opLink(fault.op)), h("span.muted", `${fault.backend} · ${fault.check}`)),
      h("span.tags", fault.unstable && h("span.tag", "unstable")),
      h("span.why", fault.reason, " ", h("code.muted", fault.where)),
    );
  return section(
    "Known faults that did not show",
    list,
    growing(list, report.run.absent, draw, { first: 10 }),
  );
}
