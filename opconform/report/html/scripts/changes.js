// In a diff: the cells whose cases got worse, or whose accuracy or coverage changed.

function changesView({ query }) {
  const draw = (chosen) => {
    const changes = report.changes.filter(
      (change) =>
        allows(chosen.kind, change.kind) &&
        allows(chosen.backend, change.backend) &&
        allows(chosen.op, change.op) &&
        allows(chosen.family, report.families.get(change.op)) &&
        allows(chosen.check, change.check) &&
        matchesSearch(chosen.q, [change.op, change.text, ...change.routes, ...change.dtypes]),
    );
    return {
      count: `${number(changes.length)} of ${plural(report.changes.length, "change")}`,
      content: changes.length ? changeList(changes) : nothing("No change matches."),
    };
  };
  const title = "Changed cases";
  const lead =
    "Where cases that passed now fail, results moved between pass and approximate, " +
    "or cases began or ceased to be judged.";
  const names = ["kind", "backend", "op", "family", "check"];
  const list = report.changes.length
    ? filtered(query, { names, hint: "Op, route or text" }, draw)
    : nothing("No change.");
  return { title, content: [h("h1", title), h("p.lead", lead), list] };
}

function changeList(changes) {
  const list = h("ul.rows", { onkeydown: moveInList });
  return [list, growing(list, changes, changeEntry, { key: "changes" })];
}

function changeTag(text, worse) {
  return h(worse ? "span.tag.worse" : "span.tag.better", text);
}

function changeEntry(change) {
  const { op, backend, check } = change;
  const scope = [backend, check, change.routes.join(", "), change.dtypes.join(", ")].filter(Boolean);
  return h(
    "li",
    h(
      "a.entry",
      {
        href: address("op", op, { backend }),
        title: `${countsText(change.old)} → ${countsText(change.new)}`,
      },
      h("span.what", h("b", op), h("span.muted", scope.join(" · "))),
      h("span.tags", changeTag(change.kind, change.worse)),
      h("span.why", capitalised(change.text)),
    ),
  );
}
