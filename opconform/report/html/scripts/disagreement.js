// The checks in which one backend fails where another is right.

const DTYPES_NAMED = 2;

function disagreementView({ query }) {
  const lead =
    "Where one backend fails and another is right: on every judged case of a check and dtype, or on a " +
    "finding's own case.";
  const otherwise =
    report.run.backends.length < 2 ? "It takes two backends to disagree." : "No disagreement.";
  const rowsOf = (op, chosen) =>
    report.checks
      .filter((check) => allows(chosen.check, check))
      .map((check) => disputedRow(op, { ...chosen, check: [check] }));
  return matrixPage({ title: "Backends disagree", lead, rowsOf, otherwise }, query);
}

function disputedRow(op, chosen) {
  const dtypes = disputedDtypes(op, chosen);
  if (!dtypes.length && !hasDisputedCase(op, chosen)) return null;
  const narrowed = dtypes.length ? { ...chosen, dtype: dtypes } : chosen;
  const found = matrixRow(op, narrowed);
  const named = dtypes.length > DTYPES_NAMED ? plural(dtypes.length, "dtype") : dtypes.join(" and ");
  const remark = `${chosen.check}${named ? ` in ${named}` : ", on a finding's case"}`;
  return found && { ...found, narrowed, remark };
}

function disputedDtypes(op, chosen) {
  const cells = chosenCells(report.run, op, chosen).filter((cell) => allows(chosen.backend, cell.backend));
  const sought = report.failures.filter((verdict) => chosen.verdict?.includes(verdict));
  const isWrong = (counts) => (sought.length ? sought : report.failures).some((verdict) => counts[verdict]);
  const isRight = (counts) => totals(counts).judged && !totals(counts).failed;
  return unique(cells.flatMap((cell) => cell.lanes.map((lane) => lane.dtype))).filter((dtype) => {
    const counts = cells.map((cell) => countsOf(partsIn(cell, { ...chosen, dtype: [dtype] })));
    return allows(chosen.dtype, dtype) && counts.some(isWrong) && counts.some(isRight);
  });
}

function hasDisputedCase(op, chosen) {
  return (report.findingsByOp.get(op) ?? []).some(
    (finding) =>
      allows(chosen.check, finding.check) &&
      !isOld(finding) &&
      finding.severity !== "intended" &&
      allows(chosen.backend, finding.backend) &&
      finding.right_on.some((backend) => backend !== finding.backend && allows(chosen.backend, backend)) &&
      allowsInput(chosen, ...finding.inputs) &&
      allows(chosen.dtype, ...finding.dtypes) &&
      allows(chosen.verdict, ...finding.verdicts),
  );
}
