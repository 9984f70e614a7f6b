"""Rewrite the ONNX block of docs/explanation/validation.md, and print the cases that it leaves out."""

import sys

from benchmarks.onnx_nodes.agreement import check, shared_cases
from benchmarks.onnx_nodes.summary import BLOCK, exceptions, summary
from benchmarks.page import write_block
from opconform.cases.library import open_library

library = open_library()
results = [check(library, case) for case in shared_cases()]
print(*exceptions(results), summary(results), sep="\n")
write_block(BLOCK, summary(results))
disagreements = [f"{result.name}: {result.reason}" for result in results if result.status == "disagrees"]
sys.exit("\n".join(disagreements) or None)
