"""The page of a model's check. It is plain HTML, and a script adds the plot."""

from opconform.report import model_wording, wording
from opconform.report.html.page import assembled
from opconform.report.html.plain import plain
from opconform.results.model import Results
from opconform.results.model_data import ModelData
from opconform.results.verdicts import FAILURES

SCRIPTS = ("dom", "format", "payloads", "theme", "model")
STYLES = ("theme", "layout", "controls", "verdicts", "plot", "model")


def model_html(results: Results, model: ModelData) -> str:
    faults = model_wording.fault_texts(results, model)
    plot = {
        "limit": model.limit,
        "failures": FAILURES,
        "nodes": [
            [model_wording.node_text(each), each.ratio, each.verdict, each.unchecked] for each in model.nodes
        ],
        "faults": [
            {
                "number": text.number,
                "places": text.fault.places,
                "ratio": text.fault.ratio,
                "serious": text.fault.reaches_outputs,
            }
            for text in faults
        ],
    }
    names = {"results": results, "model": model, "faults": faults, "words": model_wording, "wording": wording}
    return assembled("model.html", SCRIPTS, STYLES, {"plot": plain(plot)}, failures=FAILURES, **names)
