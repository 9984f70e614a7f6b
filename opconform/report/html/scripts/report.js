// The summary of the run, with the look-ups that views need. In a diff, `run` is the new run.

let report;

function indexed(summary) {
  const runs = [summary.run, summary.old].filter(Boolean);
  for (const run of runs) run.cellsByOp = grouped(run.cells, (cell) => cell.op);
  const cells = runs.flatMap((run) => run.cells);
  const lanes = cells.flatMap((cell) => cell.lanes);
  const names = unique([...cells, ...summary.findings].map((item) => item.op)).sort();
  const families = new Map(names.map((op) => [op, own(summary.ops, op)?.family ?? ""]));
  const verdicts = new Set([
    ...lanes.flatMap((lane) => Object.keys(lane.counts)),
    ...cells.flatMap((cell) => Object.keys(cell.lacking)),
    ...summary.findings.flatMap((finding) => finding.verdicts),
  ]);
  // With those that no backend has, so that the reader can ask who lacks them.
  const dtypes = [
    ...lanes.map((lane) => lane.dtype),
    ...Object.values(summary.ops).flatMap((spec) => Object.values(spec.types).flat()),
  ];
  const causes = new Map(summary.causes.map((cause) => [cause.key, { ...cause, findings: [] }]));
  for (const finding of summary.findings) {
    finding.cause = causes.get(finding.cause);
    finding.cause.findings.push(finding);
  }
  return {
    ...summary,
    families,
    causes,
    backends: unique(runs.flatMap((run) => run.backends.map((backend) => backend.name))),
    allChecks: summary.checks,
    checks: summary.checks.filter((check) => cells.some((cell) => cell.check === check)),
    verdicts: Object.keys(summary.meanings).filter((verdict) => verdicts.has(verdict)),
    dtypes: unique(dtypes).sort(new Intl.Collator("en", { numeric: true }).compare),
    findingsByKey: new Map(summary.findings.map((finding) => [finding.key, finding])),
    findingsByOp: grouped(summary.findings, (finding) => finding.op),
    changesByOp: grouped(summary.changes, (change) => change.op),
  };
}

function backendIn(run, name) {
  return run?.backends.find((backend) => backend.name === name);
}

function versionText(name) {
  const versions = [report.old, report.run].map((run) => backendIn(run, name)?.version);
  return unique(versions.filter(Boolean)).join(" → ");
}

// An op's own findings, then those of the steps at which its decomposition or its graphs failed.
function findingsOf(op) {
  const steps = report.findings.filter(
    (finding) => finding.op !== op && [...finding.step_of, ...finding.anchors].includes(op),
  );
  return [...(report.findingsByOp.get(op) ?? []), ...steps];
}

// Whether only the old run of a diff has it.
function isOld(finding) {
  return finding.cause.old;
}

async function evidenceOf(finding) {
  return (await payload("evidence")).find(([key]) => key === finding.key)[1];
}
