// One finding, with its evidence.

async function findingView({ name }) {
  const finding = report.findings.find((each) => each.key === name);
  if (!finding) return missingView(`This report has no finding called ${name}.`);
  const [, evidence] = (await payload("evidence")).find(([key]) => key === name);
  const { backend, op, check, verdict } = finding;
  const alsoKnown = report.old && finding.known && h("span.tag", "a known fault");
  return {
    title: `${backend} ${op} ${check}: ${verdict}`,
    content: [
      findingNavigation(finding),
      h(
        "h1",
        opLink(op, { backend }),
        h("span.muted", ` on ${backend}`),
        " ",
        h("span.tags", findingTags(finding), alsoKnown),
      ),
      h("p.lead", verdictLabel(verdict, check), ` in the ${check} check: ${report.meanings[verdict]}.`),
      finding.reason && h("p.reason", finding.reason),
      evidence.message && h("pre.message", evidence.message),
      findingFacts(finding, evidence),
      h("div.evidence", caseSection(finding, evidence), answerSection(finding, evidence)),
      evidence.others.length > 0 && othersSection(finding, evidence),
      reproduceSection(finding, evidence),
    ],
  };
}

function findingNavigation(finding) {
  const list = browsedFindings.includes(finding) ? browsedFindings : report.findings;
  const place = list.indexOf(finding);
  const link = (text, rel, other) => other && h("a", { href: address("finding", other.key), rel }, text);
  return h(
    "nav.steps",
    { "aria-label": "Findings" },
    h("span.muted", `Finding ${number(place + 1)} of ${number(list.length)}`),
    link("← Previous", "prev", list[place - 1]),
    link("Next →", "next", list[place + 1]),
  );
}

function findingFacts(finding, evidence) {
  const condition = evidence.condition !== "true" && evidence.condition;
  const otherRoutes = finding.routes.filter((route) => route !== evidence.route);
  const otherVerdicts = finding.verdicts.filter((verdict) => verdict !== finding.verdict);
  const version = backendIn(isOld(finding) ? report.old : report.run, finding.backend)?.version ?? "";
  const dtypes = finding.dtypes.length ? ` in ${finding.dtypes.join(", ")}` : "";
  return facts([
    ["Change", report.old && report.statuses[finding.status]],
    ["Fails", finding.when],
    ["Condition", condition && h("code", condition)],
    ["Seen in", `${plural(finding.count, "case")}${dtypes}, on ${finding.backend} ${version}`],
    ["Unstable", finding.unstable && "The result changes from run to run."],
    [
      "Route",
      evidence.route && [
        h("code", evidence.route),
        otherRoutes.length > 0 && h("span.muted", " also ", h("code", otherRoutes.join(", "))),
      ],
    ],
    ["Also shows as", separated(otherVerdicts.map((verdict) => verdictLabel(verdict, finding.check)))],
    ["A step of", separated(finding.step_of.map((op) => opLink(op)))],
    ["See", webLink(evidence.link)],
  ]);
}

function caseSection(finding, { op, attrs, inputs }) {
  const attributes = attrs.map(({ name, value, omitted }) =>
    h("code.chip", `${name} = ${value}`, omitted && h("span.muted", " (default)")),
  );
  return section(
    op ? ["Input of the step ", opLink(op)] : "Input",
    attrs.length > 0 && h("p.chips", attributes),
    inputs.map((tensor) => tensorGrid(tensor)),
    !attrs.length && !inputs.length && nothing("No input was recorded."),
  );
}

function answerSection(finding, evidence) {
  const { expected, got, breaks } = evidence;
  const named = (tensors, name) => tensors.find((tensor) => tensor.name === name);
  const absent = (label, text) => h("figure.tensor", h("figcaption", label), h("p", text));
  const noAnswer = () => absent("got", verdictLabel(finding.verdict, finding.check));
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
    "Expected and got",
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
        verdictLabel(verdict, finding.check),
        [got.map(tensorPreview), message && h("span.remark.verbatim", message)],
      ],
    ),
  );
  return section(
    "Other backends on the same input",
    table("table.answers", ["Backend", "Verdict", "Answer"], rows),
  );
}

function reproduceSection(finding, { reproducer, command, case_file: caseFile, bug_report: bugReport }) {
  return section(
    "Reproduce it",
    reproducer && [
      h("p.muted", reproducer.caveat || "The program needs only the library. It exits non-zero while the fault lives."),
      codeBlock(`Reproducer: ${reproducer.name}`, reproducer),
      codeBlock("command", command),
    ],
    caseFile &&
      codeBlock(`Case file for opconform replay: ${caseFile.name}`, caseFile, {
        folded: Boolean(reproducer),
      }),
    codeBlock("Bug report in Markdown", bugReport, { folded: true }),
  );
}
