// The rows of a matrix: what each backend did with an op, in the cases that the filters choose.

function chosenBackends(chosen) {
  return report.backends.filter((backend) => allows(chosen.backend, backend));
}

function chosenCells(run, op, chosen) {
  return (run?.cellsByOp.get(op) ?? []).filter(
    (cell) => allows(chosen.check, cell.check) && allowsInput(chosen, ...cell.inputs),
  );
}

// Whether the op can be asked in the dtype, whether or not a backend has it.
function takesDtype(op, dtype) {
  const cells = [report.run, report.old].flatMap((run) => run?.cellsByOp.get(op) ?? []);
  return (
    Object.values(own(report.ops, op)?.types ?? {}).some((dtypes) => dtypes.includes(dtype)) ||
    cells.some((cell) => cell.lanes.some((lane) => lane.dtype === dtype))
  );
}

function fails({ counts, uncounted }) {
  return totals(counts).failed > 0 || Boolean(uncounted);
}

// Null if the filters leave the op out.
function matrixRow(op, chosen) {
  const family = report.families.get(op);
  if (!allows(chosen.op, op) || !allows(chosen.family, family)) return null;
  const cells = [report.run, report.old].flatMap((run) => chosenCells(run, op, chosen));
  const routes = unique(cells.flatMap((cell) => cell.lanes.map((lane) => lane.route)));
  if (!cells.length || !matchesSearch(chosen.q, [op, ...routes])) return null;
  if (chosen.dtype?.length && !chosen.dtype.some((dtype) => takesDtype(op, dtype))) return null;

  const entries = chosenBackends(chosen).map((backend) => matrixEntry(op, backend, chosen));
  const verdicts = entries.flatMap(({ counts, old }) => Object.keys({ ...counts, ...old }));
  if (!allows(chosen.verdict, ...verdicts)) return null;
  const changes = entries.flatMap((entry) => entry.marks.map((mark) => (mark.worse ? "worse" : "better")));
  if (!allows(chosen.change, ...changes, ...(changes.length ? ["changed"] : []))) return null;
  return { op, family, entries };
}

function matrixEntry(op, backend, chosen) {
  const cellsIn = (run) => chosenCells(run, op, chosen).filter((cell) => cell.backend === backend);
  const [cells, oldCells] = [report.run, report.old].map(cellsIn);
  const [parts, oldParts] = [cells, oldCells].map((each) => each.flatMap((cell) => partsIn(cell, chosen)));
  const counts = countsOf(parts);
  return {
    backend,
    parts,
    counts,
    uncounted: uncountedFinding(op, backend, parts, chosen),
    old: countsOf(oldParts),
    lacks: lacksOf(op, cells, chosen),
    offered: isOffered([...cells, ...oldCells], chosen),
    marks: matrixMarks(op, backend, chosen),
  };
}

// A finding on the chosen input that is worse than any counted case. Its own case may be the only one that
// fails so, and a cell must not look better for that.
function uncountedFinding(op, backend, parts, chosen) {
  const { tone } = worstOf(parts);
  if (tone === "serious") return undefined;
  const findings = (report.findingsByOp.get(op) ?? []).filter(
    (finding) =>
      finding.backend === backend &&
      !isOld(finding) &&
      finding.severity !== "intended" &&
      allows(chosen.check, finding.check) &&
      allows(chosen.dtype, ...finding.dtypes) &&
      allowsInput(chosen, finding.inputs[0]),
  );
  return findings.find((finding) => finding.severity === "bug") ?? (tone !== "minor" && findings[0]);
}

// Whether the backend takes any case of the chosen dtypes in these cells, of whatever kind of input.
function isOffered(cells, { dtype }) {
  const takes = (lane) => Object.keys(lane.counts).some((verdict) => verdict !== "unsupported");
  return cells.some((cell) => cell.lanes.some((lane) => allows(dtype, lane.dtype) && takes(lane)));
}

// What a backend lacks of an op: the `whole`, or some `parts` among the chosen checks and dtypes.
function lacksOf(op, cells, chosen) {
  // With no cell it was not asked, which says nothing of what it has.
  if (!isOffered(cells, chosen)) return { whole: cells.length > 0, parts: [] };
  const checks = cells.filter((cell) => chosen.check?.length && !isOffered([cell], chosen));
  const dtypes = (chosen.dtype ?? []).filter(
    (dtype) => takesDtype(op, dtype) && !isOffered(cells, { dtype: [dtype] }),
  );
  return { whole: false, parts: [...checks.map((cell) => cell.check), ...dtypes] };
}

// What is new in a cell and, in a diff, all else that changed there.
function matrixMarks(op, backend, chosen) {
  const applies = (item) =>
    item.backend === backend &&
    allows(chosen.check, item.check) &&
    allowsInput(chosen, ...item.inputs) &&
    (!item.dtypes.length || allows(chosen.dtype, ...item.dtypes));
  const findings = grouped((report.findingsByOp.get(op) ?? []).filter(applies), (finding) => finding.status);
  const changes = grouped((report.changesByOp.get(op) ?? []).filter(applies), (change) => change.kind);
  return [
    ...["new", "fixed"]
      .filter((status) => findings.has(status))
      .map((status) => ({ text: `${findings.get(status).length} ${status}`, worse: status === "new" })),
    ...[...changes].map(([text, [{ worse }]]) => ({ text, worse })),
  ];
}
