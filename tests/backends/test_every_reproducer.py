"""A new row of a table needs nothing more for its reproducer, so long as this passes."""

import ast
import builtins
import symtable
from collections import Counter

import pytest

from opconform.cases.generator import CaseId
from opconform.checks import Trial
from opconform.workers import Launch, Reproduce, Worker


def undefined_names(source):
    top = symtable.symtable(source, "reproducer", "exec")
    defined = {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}
    scopes = [top]
    for scope in scopes:
        scopes += scope.get_children()
    used = {each.get_name() for scope in scopes for each in scope.get_symbols() if each.is_global()}
    return used - defined - set(dir(builtins))


def ambiguous_names(source):
    """Those that the module defines twice, or that a variable of `run` hides."""
    tree = ast.parse(source)
    names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    names += [ast.unparse(node.targets[0]) for node in tree.body if isinstance(node, ast.Assign)]
    (run,) = (
        each for each in symtable.symtable(source, "", "exec").get_children() if each.get_name() == "run"
    )
    return {name for name, count in Counter([*names, *run.get_locals()]).items() if count > 1}


def imported(source):
    nodes = list(ast.walk(ast.parse(source)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    return {module.partition(".")[0] for module in modules}


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["mnn", "torch", "onnxruntime", "openvino", "ncnn", "litert"])
def test_every_row_gives_a_program_that_stands_alone(describe, library, backend):
    rows = {(r.op, r.name.partition("/")[0]): r for r in describe(backend).routes if r.kind == "forward"}
    with Worker(Launch(backend)) as worker:
        for route in rows.values():
            taken = [each for each in route.dtypes if each in library[route.op].dtypes] or route.dtypes
            dtype = "float32" if "float32" in taken else taken[0]
            # A case may lie outside the route's limits, where its row need not work.
            written = (
                worker.reproduce(
                    Reproduce(Trial(CaseId(0, route.op, "forward", dtype, i), "forward", route.name), "fault")
                )
                for i in range(20)
            )
            source = next((each.source for each in written if not isinstance(each, str)), None)
            assert source, route
            assert not undefined_names(source), route
            assert not ambiguous_names(source), route
            # LiteRT needs flatbuffers itself.
            assert not imported(source) & {"opconform", *(["flatbuffers"] if backend != "litert" else [])}, (
                route
            )
