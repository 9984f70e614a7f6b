// Counts of verdicts: their sums, and how they are shown. Each tone has a sign as well as a colour.
// Beside the verdicts, counts may say how many of the crashes were skipped as a `known_crash`, and how many
// `intended` failures they leave out.

const SIGNS = { pass: "✓", approximate: "≈", serious: "✕", minor: "△", unjudged: "–" };

function summed(parts) {
  const counts = {};
  for (const part of parts) {
    for (const [verdict, count] of Object.entries(part)) counts[verdict] = (counts[verdict] ?? 0) + count;
  }
  return counts;
}

function totals(counts) {
  const total = (verdicts) => verdicts.reduce((sum, verdict) => sum + (counts[verdict] ?? 0), 0);
  const [pass, approximate] = [total(["pass"]), total(["approximate"])];
  const [failed, unjudged] = [total(report.failures), total(["unsupported", "skipped"])];
  const judged = pass + approximate + failed;
  return { pass, approximate, failed, unjudged, judged, all: judged + unjudged };
}

function isJudged(counts) {
  return totals(counts).judged > 0 || counts.intended > 0;
}

// The counts of a cell in the chosen dtypes and input, each with its kind of `input`. A cell without lanes is
// of something that the backend lacks, in any dtype.
function partsIn(cell, chosen) {
  if (!cell.lanes.length) return [{ counts: cell.lacking }];
  return cell.lanes.filter((lane) => allows(chosen.dtype, lane.dtype) && allowsInput(chosen, lane.input));
}

function countsOf(parts) {
  return summed(parts.map((part) => part.counts));
}

function toneOf(verdict, input) {
  if (verdict === "pass" || verdict === "approximate") return verdict;
  if (!report.failures.includes(verdict)) return "unjudged";
  const unusual = input === "edge" || input === "invalid" || verdict === "special" || verdict === "accepted";
  return unusual ? "minor" : "serious";
}

// The worst tone that one of these verdicts has in the parts, with that verdict.
function worstOf(parts, verdicts = report.verdicts) {
  for (const tone of ["serious", "minor", "approximate", "pass", "unjudged"]) {
    for (const verdict of verdicts) {
      if (parts.some(({ input, counts }) => counts[verdict] && toneOf(verdict, input) === tone)) {
        return { tone, verdict };
      }
    }
  }
  return { tone: "unjudged", verdict: "" };
}

function signed(tone, ...text) {
  return h(`span.signed.${tone}`, h("span.sign", { "aria-hidden": "true" }, SIGNS[tone]), text);
}

function verdictLabel(verdict, input) {
  return filled(h("span"), { title: report.meanings[verdict] }, signed(toneOf(verdict, input), verdict));
}

function countsText(counts) {
  const present = Object.keys(report.meanings).filter((verdict) => counts[verdict]);
  const verdicts = present.map((verdict) => `${number(counts[verdict])} ${verdict}`).join(", ");
  return [verdicts, ...remarkTexts(counts)].filter(Boolean).join("; ") || "no cases";
}

function remarkTexts({ known_crash: crashes, intended }) {
  return [
    crashes && `${number(crashes)} skipped for a known crash, counted as failing`,
    intended && `${number(intended)} intended, not counted`,
  ].filter(Boolean);
}

function outcomeText(counts) {
  const { failed, judged } = totals(counts);
  if (judged) return failed ? `${number(failed)} of ${number(judged)} fail` : `${number(judged)} ok`;
  if (counts.intended) return "intended";
  return counts.skipped ? "skipped" : counts.unsupported ? "unsupported" : "no cases";
}

function coverageText(counts) {
  const { judged, all } = totals(counts);
  return judged ? `${percent(judged, all)} coverage` : "";
}

function bar(counts) {
  const sizes = totals(counts);
  const parts = ["pass", "approximate", "failed", "unjudged"]
    .filter((part) => sizes[part])
    .map((part) => {
      const element = h(`span.part.${part}`);
      element.style.flexGrow = sizes[part];
      return element;
    });
  return h("span.bar", { role: "img", "aria-label": countsText(counts) }, parts);
}

function barLegend() {
  const parts = { pass: "pass", approximate: "approximate", failed: "failed", unjudged: "not judged" };
  const keys = Object.entries(parts).map(([part, text]) => h("span", h(`span.swatch.part.${part}`), text));
  return h("p.legend", keys);
}
