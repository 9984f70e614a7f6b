// One finding, with its evidence.

async function findingView({ name, query }) {
  const finding = report.findingsByKey.get(name);
  if (!finding) return missingView(`This report has no finding called ${name}.`);
  const evidence = await evidenceOf(finding);
  const { backend, op, check, verdict, cause } = finding;
  const alsoKnown = report.old && !isOld(finding) && finding.known && h("span.tag", "a known fault");
  const details = [
    evidence.message && h("pre.message", findingReason(finding, evidence.message)),
    findingFacts(finding, evidence, query),
    evidenceSections(finding, evidence),
    evidence.others.length > 0 && othersSection(finding, evidence),
    reproduceSection(finding, evidence),
    cause.findings.length > 1 ? sharedReportNote(finding, query) : upstreamSection(cause, evidence),
  ];
  return {
    title: `${backend} ${op} ${check}: ${isOld(finding) ? finding.status : verdict}`,
    content: [
      stepsNavigation("finding", finding, query),
      h(
        "h1",
        opLink(op, { backend }),
        h("span.muted", ` on ${backend}`),
        " ",
        h("span.tags", standingTags([finding], finding.severity), alsoKnown),
      ),
      findingLead(finding),
      finding.reason && h("p.reason", findingReason(finding)),
      h(isOld(finding) ? "div.past" : "div", details),
    ],
  };
}

function findingLead(finding) {
  const { status, check, verdict } = finding;
  if (!isOld(finding))
    return h("p.lead", findingVerdict(finding), ` in the ${check} check: ${report.meanings[verdict]}.`);
  const label = signed(findingTone(finding), capitalised(status));
  return h("p.lead", label, `. In the old run, the ${check} check gave ${verdict}.`);
}

function findingFacts(finding, evidence, query) {
  const { cause, backend } = finding;
  const old = isOld(finding);
  const condition = evidence.condition !== "true" && evidence.condition;
  const otherRoutes = finding.routes.filter((route) => route !== evidence.route);
  const otherVerdicts = finding.verdicts.filter((verdict) => verdict !== finding.verdict);
  const version = backendIn(old ? report.old : report.run, backend)?.version ?? "";
  const dtypes = finding.dtypes.length ? ` in ${finding.dtypes.join(", ")}` : "";
  const others = cause.findings.length - 1;
  return facts([
    ["Change", report.old && report.statuses[finding.status]],
    severityFact(finding.severity, old),
    ["Cause", [causeLink(cause, query), others > 0 && `, with ${plural(others, "other finding")}`]],
    [old ? "Failed" : "Fails", finding.when],
    ["Condition", condition && h("code", condition)],
    [old ? "Was seen in" : "Seen in", `${plural(finding.count, "case")}${dtypes}, on ${backend} ${version}`],
    ["Unstable", finding.unstable && `The result ${old ? "changed" : "changes"} from run to run.`],
    [
      "Route",
      evidence.route && [
        h("code", evidence.route),
        otherRoutes.length > 0 && h("span.muted", " also ", h("code", otherRoutes.join(", "))),
      ],
    ],
    [
      old ? "Also showed as" : "Also shows as",
      separated(otherVerdicts.map((verdict) => verdictLabel(verdict, finding.inputs[0]))),
    ],
    ["A step of", separated(finding.step_of.map((op) => opLink(op)))],
    ["In the graphs of", separated(finding.anchors.map((op) => opLink(op)))],
    ["Source", webLink(evidence.source)],
    ["See", webLink(evidence.link)],
  ]);
}

function evidenceSections(finding, evidence) {
  return h("div.evidence", caseSection(finding, evidence), answerSection(finding, evidence));
}

function sharedReportNote({ cause, status }, query) {
  const text = `One upstream report covers the ${plural(cause.findings.length, "finding")} of its cause, `;
  return status !== "fixed" && section("Report it", h("p", text, causeLink(cause, query), "."));
}

function caseSection(finding, { op, attrs, inputs, constants, graph }) {
  const attributes = attrs.map(({ name, value, omitted }) =>
    h("code.chip", `${name} = ${value}`, omitted && h("span.muted", " (default)")),
  );
  return section(
    op ? ["Input of the step ", opLink(op)] : graph ? "Graph" : "Input",
    graph && h("pre.signature", { tabindex: 0 }, graph),
    attrs.length > 0 && h("p.chips", attributes),
    inputs.map((tensor) => tensorGrid(tensor)),
    constants.map((tensor) => tensorGrid(tensor, "constant")),
    !attrs.length && !inputs.length && nothing("No input was recorded."),
  );
}

function answerSection(finding, evidence) {
  const { expected, got, breaks } = evidence;
  const named = (tensors, name) => tensors.find((tensor) => tensor.name === name);
  const absent = (label, text) => h("figure.tensor", h("figcaption", label), h("p", text));
  const noAnswer = () => absent("got", verdictLabel(finding.verdict, finding.inputs[0]));
  const pairs = expected.map((wanted) => {
    const answer = named(got, wanted.name);
    if (!linesUp(wanted, answer)) {
      const given = answer ? tensorGrid(answer, "got") : got.length ? absent("got", "nothing") : noAnswer();
      return h("div.pair", tensorGrid(wanted, "expected"), given);
    }
    const others = evidence.others
      .map((other) => [h("span", { title: other.route }, other.backend), named(other.got, wanted.name)])
      .filter(([, tensor]) => linesUp(wanted, tensor));
    return elementTable(wanted, [[h("b", "got"), answer], ...others]);
  });
  const extra = got
    .filter((tensor) => !named(expected, tensor.name))
    .map((tensor) => tensorGrid(tensor, "got"));
  const rule = breaks && own(own(report.ops, evidence.op ?? finding.op)?.requires ?? {}, breaks);
  const refusal = [
    "An error, since the input breaks the rule ",
    h("b", breaks),
    rule ? [": ", h("code", rule)] : ".",
  ];
  const unmarked =
    ["wrong_value", "special"].includes(finding.verdict) && !got.some((tensor) => tensor.wrong.length);
  return section(
    isOld(finding) ? "Expected, and what the old run got" : "Expected and got",
    pairs,
    breaks ? h("div.pair", absent("expected", refusal), h("div", extra.length ? extra : noAnswer())) : extra,
    !breaks && !expected.length && !got.length && noAnswer(),
    unmarked && h("p.muted", "These results do not record which elements are wrong. The message names one."),
  );
}

function othersSection(finding, { others }) {
  const rows = others.map(({ backend, route, verdict, message, got }) =>
    row(
      [backend, h("code.remark", route)],
      [
        verdictLabel(verdict, finding.inputs[0]),
        [got.map(tensorPreview), message && h("span.remark.verbatim", message)],
      ],
    ),
  );
  return section(
    "Other backends on the same input",
    table("table.answers", ["Backend", "Verdict", "Answer"], rows),
  );
}

function reproduceSection(finding, { reproducer, command, case_file: caseFile }) {
  if (!reproducer && !caseFile) return null;
  return section(
    isOld(finding) ? "Check it again" : "Reproduce it",
    reproducer && [
      h("p.muted", reproducer.caveat || "The program needs only the library. It exits non-zero while the fault lives."),
      codeBlock(`Reproducer: ${reproducer.name}`, reproducer),
      codeBlock("command", command),
    ],
    caseFile &&
      codeBlock(`Case file for opconform replay: ${caseFile.name}`, caseFile, {
        folded: Boolean(reproducer),
      }),
  );
}
