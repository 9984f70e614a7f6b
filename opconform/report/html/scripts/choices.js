// What the reader chose in the filters: for each filter a list of values, where none stands for all.

const ALL_INPUT = "all";

function filterChoices(name) {
  return {
    op: () => [...report.families.keys()],
    backend: () => report.backends,
    family: () => unique([...report.families.values()].filter(Boolean)).sort(),
    check: () => report.checks,
    dtype: () => report.dtypes,
    input: () => (report.by_input ? Object.keys(report.inputs) : []),
    verdict: () => report.verdicts,
    status: () => Object.keys(report.statuses),
    severity: () => Object.keys(report.severities),
    kind: () => unique(report.changes.map((change) => change.kind)),
    change: () => (report.old ? ["changed", "worse", "better"] : []),
  }[name]();
}

// The part of an address's query that these filters and the search take. Commas may separate values too.
function chosenIn(query, names) {
  const valuesOf = (name) =>
    name === "q"
      ? query.q
      : query[name].flatMap((text) => (filterChoices(name).includes(text) ? text : text.split(",")));
  const given = ["q", ...names].filter((name) => query[name]?.length);
  return Object.fromEntries(given.map((name) => [name, unique(valuesOf(name).filter(Boolean))]));
}

// Whether any of the values is chosen.
function allows(chosen, ...values) {
  return !chosen?.length || values.some((value) => chosen.includes(value));
}

function allowsInput(chosen, ...inputs) {
  return !report.by_input || chosen.input?.includes(ALL_INPUT) || allows(chosen.input, ...inputs);
}

// Ordinary input, unless the reader chose otherwise, or chose what only other input has.
function withDefaultInput(chosen) {
  if (chosen.input?.length || !report.by_input) return chosen;
  // Someone who asks what changed must not miss a change.
  if (chosen.change?.length) return { ...chosen, input: [ALL_INPUT] };
  const asks = (name, value) => chosen[name]?.includes(value);
  const edge = asks("verdict", "special") && "edge";
  const invalid = (asks("check", "invalid") || asks("verdict", "accepted")) && "invalid";
  const ordinary = String(chosen.check) !== "invalid" && "ordinary";
  return { ...chosen, input: [ordinary, edge, invalid].filter(Boolean) };
}

// Whether the texts hold every word of the search.
function matchesSearch(search, texts) {
  if (!search?.length) return true;
  const text = texts.join("\n").toLowerCase();
  return search
    .join(" ")
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
