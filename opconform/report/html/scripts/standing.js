// How a finding or a cause is labelled. What only the old run of a diff has is told in the past tense.

const SEVERITY_TONES = { bug: "serious", edge: "minor", unchecked: "minor", intended: "unjudged" };

function findingTone(finding) {
  if (!isOld(finding)) return SEVERITY_TONES[finding.severity];
  return finding.status === "fixed" ? "pass" : "unjudged";
}

function findingVerdict(finding) {
  const label = signed(findingTone(finding), isOld(finding) && "was ", finding.verdict);
  return filled(label, { title: report.meanings[finding.verdict] });
}

function severityTag(severity, old) {
  const tone = old ? "" : `.${SEVERITY_TONES[severity]}`;
  return h(`span.tag.severity${tone}`, { title: report.severities[severity] }, old && "was ", severity);
}

// Those of one finding, or of several of one cause.
function standingTags(findings, severity) {
  const statusTag = (status) => {
    const tone = status === "new" ? ".worse" : status === "fixed" ? ".better" : "";
    return h(`span.tag.status${tone}`, { title: report.statuses[status] }, status);
  };
  return [
    findings.every((finding) => finding.unstable) &&
      h("span.tag", { title: "The result changes from run to run." }, "unstable"),
    severityTag(severity, isOld(findings[0])),
    unique(findings.map((finding) => finding.status)).map(statusTag),
  ];
}

function findingReason(finding, text = finding.reason || finding.message) {
  return isOld(finding) && text ? h("span.muted", "Was: ", text) : text;
}

// Whether the run judged any case in which a finding of this severity could show.
function wasChecked(backend, severity) {
  const input = own({ bug: "ordinary", edge: "edge", unchecked: "invalid" }, severity);
  const fits = (cell, lane) => (report.by_input ? lane.input === input : cell.inputs.includes(input));
  return report.run.cells.some(
    (cell) =>
      cell.backend === backend &&
      cell.lanes.some((lane) => (!input || fits(cell, lane)) && isJudged(lane.counts)),
  );
}
