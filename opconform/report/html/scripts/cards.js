// Each backend's card on the overview.

function backendCard(name) {
  const [now, before] = [report.run, report.old].map((run) => backendIn(run, name));
  const { score, own: isOwn } = now ?? before;
  const figure = (field, label) =>
    h(
      "div.figure",
      h("b", score[field]),
      h("span", label),
      now &&
        before &&
        h("span.was", before.score[field] === score[field] ? "unchanged" : `was ${before.score[field]}`),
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
  const bugs = figure("bugs", score.bugs === "1" ? "distinct bug" : "distinct bugs");
  return h(
    "section.card",
    h("h2", name, " ", h("span.version", versionText(name)), " ", alone),
    h(
      "div.figures",
      (!now || wasChecked(name, "bug")) && bugs,
      figure("pass_rate", "pass rate"),
      figure("coverage", "coverage"),
    ),
    h("div", { title: countsText(score.counts) }, bar(score.counts)),
    h("p.muted", `Judged: ${score.ops_judged} of ${plural(score.ops, "op")}`, isOwn && " that it offers"),
    now && cleanOps(name),
    h("p", "Findings: ", separated(tallies, " · ")),
  );
}

function cleanOps(backend) {
  const isClean = (op, chosen) => {
    const entry = matrixEntry(op, backend, chosen);
    return totals(entry.counts).judged > 0 && !fails(entry);
  };
  const ops = [...report.families.keys()];
  const clean = ops.filter((op) => isClean(op, {}));
  const ordinary = { input: ["ordinary"] };
  const nearly = ops.filter((op) => report.by_input && !clean.includes(op) && isClean(op, ordinary));
  const line = (label, names) =>
    names.length > 0 && h("div.clean", `${label}: `, opNames(`${label} ${backend}`, names, { backend }));
  return [line("No failure", clean), line("Fails only on edge or invalid input", nearly)];
}
