// The first rows of the matrix: each backend's totals for the choice, and what it lacks of it.

const OPS_NAMED = 8;

function totalRows(rows, backends, chosen) {
  const entriesAt = (index) => rows.map(({ op, entries }) => ({ op, ...entries[index] }));
  const columns = backends.map((backend, index) => [backend, entriesAt(index)]);
  const lacking = columns.map(([backend, entries]) => lackLines(backend, entries, chosen));
  return h(
    "tbody.totals",
    row(
      "Total",
      columns.map(([, entries]) => totalCell(entries)),
    ),
    lacking.some((lines) => lines.length) &&
      row(
        "Lacks",
        lacking.map((lines) => (lines.length ? lines : h("span.muted", "nothing"))),
      ),
  );
}

function totalCell(entries) {
  const counts = summed(entries.map((entry) => entry.counts));
  const judged = entries.filter((entry) => totals(entry.counts).judged);
  const failing = judged.filter(fails).length;
  return [
    h("div", { title: countsText(counts) }, h("b", outcomeText(counts))),
    judged.length > 0 &&
      h("div.small", `${plural(judged.length, "op")} judged, ${failing ? number(failing) : "none"} failing`),
  ];
}

function lackLines(backend, entries, chosen) {
  const whole = entries.filter((entry) => entry.lacks.whole).map((entry) => entry.op);
  const parts = entries.flatMap(({ op, lacks }) => lacks.parts.map((part) => ({ op, part })));
  const line = (label, ops) => h("div", label, opNames(`lacks ${backend} ${label}`, ops, chosen));
  return [
    whole.length > 0 && line("", whole),
    ...[...grouped(parts, (each) => each.part)].map(([part, each]) =>
      line(
        `${part} in `,
        each.map(({ op }) => op),
      ),
    ),
  ].filter(Boolean);
}

// Links to the ops. Many are folded under their number.
function opNames(key, ops, query) {
  const links = separated(ops.map((op) => opLink(op, opQuery(query))));
  return ops.length > OPS_NAMED ? h("div.names", fold(key, plural(ops.length, "op"), links)) : links;
}
