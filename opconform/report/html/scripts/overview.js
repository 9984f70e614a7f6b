// The first screen: how each backend does, what is new, and what matters most.

const LEADING = 6;
const RATES_EXPLAINED =
  "Both rates are of all input. Pass rate is among judged cases. Coverage is the share that were judged.";

function overviewView() {
  const [headline, ...others] = report.headline.split("; ");
  const incomplete = [report.run, report.old].some((run) => run?.incomplete);
  const judged = report.run.backends.some((backend) => totals(backend.score.counts).judged);
  return {
    title: "Overview",
    content: [
      h(
        "h1",
        headline,
        others.map((text) => h("span.muted", `; ${text}`)),
        incomplete && [" ", h("span.tags", h("span.tag.worse", "incomplete"))],
      ),
      h("p.lead", `${report.tally} `, report.run.scope, h("span.remark", report.subtitle)),
      notices(),
      alarmList("Not judged", report.run.unjudged),
      alarmList("Lost since the last accept", report.run.lost),
      leading("New findings, worst first", "new", judged && "No new finding."),
      leadingChanges(),
      h("div.cards", report.backends.map(backendCard)),
      report.backends.length > 0 && h("div.key", barLegend(), h("p.muted", RATES_EXPLAINED)),
      report.backends.length > 0 && severityTable(),
      h("div.columns", leadingOthers()),
      report.backends.length > 0 && checkTable(),
      absentFaults(),
    ],
  };
}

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
  return section(title, list, growing(list, lines, draw, { key: title, first: 10 }));
}

function leading(title, status, otherwise) {
  const causes = byCause(report.findings.filter((finding) => finding.status === status));
  if (!causes.length) return otherwise && h("p.all-clear", signed("pass", otherwise));
  const all = causes.length > LEADING && findingsLink(`All ${plural(causes.length, "cause")}`, { status });
  return h(
    "section",
    h("div.heading", h("h2", title), all),
    causeList(causes.slice(0, LEADING).flat(), { status }),
  );
}

function leadingChanges() {
  if (!report.changes.length) return null;
  const all = h("a", { href: address("changes") }, `All ${number(report.changes.length)}`);
  const heading = h("div.heading", h("h2", "Changed cases"), all);
  return h("section", heading, changeList(report.changes.slice(0, LEADING)));
}

// A run has only the first of these statuses, and a diff only the others.
function leadingOthers() {
  return [
    leading("Known faults that matter most", "known"),
    leading("Fixed", "fixed"),
    leading("Not rerun", "not rerun"),
    leading("Drawn by chance", "by chance"),
    leading("Remaining faults that matter most", "remaining"),
  ];
}

function severityTable() {
  const rows = Object.entries(report.severities).map(([severity, meaning]) => {
    const cells = report.backends.map((backend) => {
      const findings = report.findings.filter((f) => f.backend === backend && f.cause.severity === severity);
      const links = Object.keys(report.statuses).map((status) => {
        const count = byCause(findings.filter((finding) => finding.status === status)).length;
        const label = h(status === "new" ? "b" : "span", `${number(count)} ${status}`);
        return count > 0 && findingsLink(label, { severity, status, backend });
      });
      const empty = wasChecked(backend, severity) ? "none" : "Not checked";
      return links.some(Boolean) ? separated(links, " · ") : h("span.muted", empty);
    });
    return row([h("b", severity), h("span.remark", meaning)], cells);
  });
  return section("Causes by severity", table("table.by-backend", ["Severity", ...report.backends], rows));
}

function checkTable() {
  const rates = (score) => `${score.pass_rate} pass · ${score.coverage} coverage`;
  const judged = (score) => score && totals(score.counts).judged > 0;
  const rows = report.allChecks.map((check) => {
    const cells = report.backends.map((name) => {
      const [now, before] = [report.run, report.old].map((run) => backendIn(run, name)?.checks[check]);
      const changed = judged(before) && (!now || rates(now) !== rates(before));
      const why = now && totals(now.counts).all > 0 && `: ${outcomeText(now.counts)}`;
      return [
        judged(now) ? [rates(now), bar(now.counts)] : h("span.muted", "Not checked", why),
        changed && h("span.was", `was ${rates(before)}`),
      ];
    });
    const href = address("matrix", "", { input: report.by_input && ALL_INPUT, check });
    return row(report.checks.includes(check) ? h("a", { href }, check) : check, cells);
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
    growing(list, report.run.absent, draw, { key: "absent", first: 10 }),
  );
}
