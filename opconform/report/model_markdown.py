"""A model's check in Markdown: the report, and the summary for a CI job."""

from collections.abc import Iterator, Sequence

from opconform.report import model_wording as words
from opconform.report import wording
from opconform.report.bug_report import MAX_MESSAGE
from opconform.report.markdown import ROWS_IN_SUMMARY, fitted, section
from opconform.report.markup import bullets, escaped, fenced, folded, page, table
from opconform.results.listing import some_of
from opconform.results.model import Results
from opconform.results.model_data import ModelData, TensorError


def model_markdown(results: Results, model: ModelData) -> str:
    by_op = section("Nodes by op", [table(words.op_rows(model), words.OP_HEADERS)])
    repeating = section("Repeating the run", [fenced(results.command, "sh")] if results.command else [])
    return page([*_blocks(results, model, in_full=True), *by_op, *repeating])


def model_summary(results: Results, model: ModelData) -> str:
    """It is shown away from the run's files, so it links to none."""
    return fitted(list(_blocks(results, model, in_full=False)))


def _blocks(results: Results, model: ModelData, in_full: bool) -> Iterator[str]:
    yield f"# {escaped(str(words.standing(model)))}"
    yield escaped(model.message[:MAX_MESSAGE])
    yield escaped(f"{words.setting_text(results, model)}. Inputs: {words.inputs_text(model)}.")
    yield f"**Checked:** {words.coverage_text(model)}."
    if approximate := words.approximate_text(model):
        yield f"**Approximate nodes:** {escaped(approximate)}."
    yield from (f"**Note:** {escaped(note)}" for note in results.notes)
    yield from section("Errors", list(map(fenced, results.errors)))
    if model.outputs:
        shown = model.outputs if in_full else words.worst_first(model.outputs)[:ROWS_IN_SUMMARY]
        yield from ("## Outputs", *_errors("output", shown), words.noise_text(model))
    if model.pieces:
        yield from ("## Pieces", words.pieces_text(model))
        yield from _errors("the piece that ends in", words.worst_first(model.pieces)[: words.WORST_PIECES])
    unchecked = [
        f"Since {escaped(reason)}: {escaped(some_of(nodes, len(nodes) if in_full else ROWS_IN_SUMMARY))}"
        for reason, nodes in words.unchecked_groups(model).items()
    ]
    yield from section("Not checked", [bullets(unchecked)] if unchecked else [])
    yield from section("Faults", [_fault(text, in_full) for text in words.fault_texts(results, model)])


def _errors(first_header: str, errors: Sequence[TensorError]) -> list[str]:
    remarks = bullets(escaped(remark[:MAX_MESSAGE]) for remark in words.error_remarks(errors))
    return [table(words.error_rows(errors), (first_header, *words.ERROR_HEADERS)), remarks]


def _fault(text: words.FaultText, in_full: bool) -> str:
    facts = [f"**{label.capitalize()}:** {escaped(fact[:MAX_MESSAGE])}" for label, fact in text.facts.items()]
    for kind, name in text.files.items():
        shown = escaped(f"findings/{name}")
        facts.append(f"**{kind.capitalize()}:** {f'[{shown}](findings/{name})' if in_full else shown}")
    blocks = [f"### Fault {text.number}: {escaped(text.title)}", bullets(facts)]
    if in_full and text.finding and text.fault.places:
        blocks.append(
            fenced("\n".join([*wording.case_lines(text.finding), *wording.answer_lines(text.finding)]))
        )
    if in_full and len(text.places) > 1:
        blocks.append(folded("Every place", bullets(map(escaped, text.places))))
    return page(blocks).rstrip()
