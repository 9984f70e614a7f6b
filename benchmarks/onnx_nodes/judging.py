"""Judges what a runtime gave for an ONNX node, by the calls that the importer makes of it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from opconform.cases.case import Case
from opconform.graphs.graph import Graph, Node
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.reference.value import Value
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.library import SpecLibrary

Judged = tuple[Verdict, str, list[tuple[Value, Array]]]


def judgements(
    library: SpecLibrary, graph: Graph, inputs: Mapping[str, Array], answers: Mapping[str, Array]
) -> Iterator[Judged]:
    """For each call that gives an answer: the verdict, its message, and our values with the answers.

    Where there are several calls, each takes the correctly rounded results of those before it.
    """
    arrays, answers = {**inputs, **graph.constants}, dict(answers)
    for name in graph.constants.keys() & answers.keys():
        ours, theirs = graph.constants[name], answers[name]
        same = ours.dtype == theirs.dtype and np.array_equal(ours, theirs)
        yield (Verdict.PASS, "", []) if same else (Verdict.WRONG_VALUE, f"{name} should be {ours}", [])
    for node in _without_last_moves(graph, answers):
        expectation, variant = _expectation(library, graph, node, arrays)
        values = [y for y in expectation.values(variant) if y is not None]
        for name, y in zip(node.outputs, values, strict=True):
            arrays[name] = y.data.astype(NUMPY_DTYPES[y.dtype])
        if not answers.keys().isdisjoint(node.outputs):
            # Ours fill the places of the outputs that the node does not ask for.
            answer = [answers.get(name, arrays[name]) for name in node.outputs]
            judgement = judge_values(expectation, variant, answer)
            yield judgement.verdict, judgement.message, list(zip(values, answer, strict=True))


def _expectation(
    library: SpecLibrary, graph: Graph, node: Node, arrays: Mapping[str, Array]
) -> tuple[Expectation, Variant]:
    inputs, outputs = tuple(arrays[name] for name in node.inputs), tuple(graph.types[y] for y in node.outputs)
    case = Case(node.op, inputs, node.attrs, outputs, given=node.given)
    # A row names the conventions that matter; others come from steps, such as a float's integer_division.
    return Expectation(library, case), variants(
        library.conventions(node.op, gradient=False), node.conventions
    )[0]


def _without_last_moves(graph: Graph, answers: dict[str, Array]) -> Sequence[Node]:
    """Takes the answer back through the calls that only lay it out, to the call that computed it."""
    nodes = list(graph.nodes)
    while len(nodes) > 1 and nodes[-1].op in ("permute_dims", "reshape", "squeeze"):
        (x,), (y,) = nodes[-1].inputs, nodes[-1].outputs
        if y not in answers or answers[y].shape != graph.types[y].shape:
            break
        last, answer = nodes.pop(), answers.pop(y)
        if last.op == "permute_dims":
            answers[x] = answer.transpose(np.argsort(last.attrs["axes"]))
        else:
            answers[x] = answer.reshape(graph.types[x].shape)
    return nodes
