// Provenance: what was run, on what, and how to run it again.

function runView() {
  const runs = report.old
    ? [
        ["Old run", report.old],
        ["New run", report.run],
      ]
    : [["", report.run]];
  const title = report.old ? "The two runs" : "The run";
  const commands = runs
    .filter(([, run]) => run.command)
    .map(([label, run]) => [
      label && h("h3", label),
      codeBlock(`${label} command`.trim(), { text: run.command }),
    ]);
  const factsOf = (pick) => provenanceTable(runs.map(([label, run]) => [label, pick(run) ?? {}]));
  return {
    title,
    content: [
      h("h1", title),
      h("p.lead", report.subtitle),
      notices(),
      commands.length > 0 && section("To repeat it", commands),
      section(
        "Settings and machine",
        factsOf((run) => run.facts),
      ),
      report.backends.map((name) =>
        section(
          name,
          factsOf((run) => backendIn(run, name)?.facts),
        ),
      ),
      runs.map(([label, run]) => errorSection(label, run.errors)),
      section("Severities", facts(Object.entries(report.severities))),
      section(
        "Verdicts",
        facts(Object.entries(report.meanings).map(([name, text]) => [verdictLabel(name), text])),
      ),
      section(
        "Keys",
        facts(
          SHORTCUTS.map(([keys, text]) => [
            separated(
              keys.map((key) => h("kbd", key)),
              " ",
            ),
            text,
          ]),
        ),
      ),
    ],
  };
}

// `columns` are pairs of a run's label and its facts.
function provenanceTable(columns) {
  if (columns.length === 1) return facts(Object.entries(columns[0][1]));
  const rows = unique(columns.flatMap(([, each]) => Object.keys(each))).map((name) => {
    const values = columns.map(([, each]) => own(each, name) ?? "");
    const differs = values.every(Boolean) && values[0] !== values[1] && name !== "Time";
    return values.some(Boolean) && row([name, " ", differs && h("span.tag", "differs")], values);
  });
  return table("table.provenance", ["Fact", ...columns.map(([label]) => label)], rows);
}

function errorSection(label, errors) {
  if (!errors.length) return null;
  const list = h("div");
  // The first line says where, and the last says what.
  const draw = (error) => {
    const lines = error.trim().split("\n");
    const gist = unique([lines[0].replace(" Traceback (most recent call last):", ""), lines.at(-1)]).join(
      " ",
    );
    return h("div.code", fold(`${label} ${error}`, gist, h("pre", { tabindex: 0 }, error)));
  };
  const title = label ? `Errors of the ${label.toLowerCase()}` : "Errors";
  return section(title, list, growing(list, errors, draw, { key: title, first: 10 }));
}
