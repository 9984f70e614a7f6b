// The list that a finding or a cause was opened from. Their addresses hold its filters, and `in` names the
// pages that led there, such as op/softmax. With no `in`, the list is that of all findings.

function browsedList(query) {
  const { in: trail = [], ...filters } = query;
  const [view, ...name] = (trail.at(-1) ?? "findings").split("/");
  const key = name.join("/");
  const link = (at) => address(view, key, { ...filters, in: trail.slice(0, -1), at });
  if (view === "cause") {
    const cause = report.causes.get(key);
    return { title: `Cause ${cause?.name}`, link, findings: cause?.findings ?? [] };
  }
  const chosen = chosenIn(filters, view === "op" ? OP_FILTERS : FINDING_FILTERS);
  const all = view === "op" ? findingsOf(key) : view === "findings" ? report.findings : [];
  const findings = byCause(all.filter((finding) => findingMatches(finding, chosen))).flat();
  const named = Object.values(chosen).flat().join(", ");
  return { title: `${view === "op" ? key : "Findings"}${named && ` (${named})`}`, link, findings };
}

// The link to the list, and to the neighbours in it. `view` is "finding" or "cause", as `item` is.
function stepsNavigation(view, item, query) {
  const list = browsedList(query);
  const items = view === "cause" ? unique(list.findings.map((finding) => finding.cause)) : list.findings;
  const place = items.indexOf(item);
  // An address that was typed may name a list that lacks it.
  if (place < 0) return stepsNavigation(view, item, {});
  const link = (text, rel, other) => other && h("a", { href: address(view, other.key, query), rel }, text);
  const listed = list.findings.filter((finding) => finding.cause === item);
  const at = listed.length === 1 ? marksOf(listed[0])[0] : `${view}/${item.key}`;
  return h(
    "nav.steps",
    { "aria-label": "The list" },
    h("a", { href: list.link(at), rel: "up" }, `↑ ${list.title}`),
    h("span.muted", `${capitalised(view)} ${number(place + 1)} of ${number(items.length)}`),
    link("← Previous", "prev", items[place - 1]),
    link("Next →", "next", items[place + 1]),
  );
}

// From a finding's page to its cause's, which keeps the list that led to either.
function causeLink(cause, query) {
  const trail = (query.in ?? []).filter((page) => !page.startsWith("cause/"));
  return h("a", { href: address("cause", cause.key, { ...query, in: trail }) }, cause.name || "unnamed");
}
