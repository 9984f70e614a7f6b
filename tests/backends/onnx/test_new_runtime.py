"""A runtime that reads ONNX costs one small folder. The docs' example, on `onnx.reference`, is one."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs/guides/onnx-runtimes.md"
PACKAGE = {
    "refrt/__init__.py": "",
    "refrt-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: refrt\nVersion: 1.0",
    "refrt-1.0.dist-info/entry_points.txt": "[opconform.backends]\nrefrt = refrt.declaration",
}


def test_a_runtime_that_is_declared_in_one_folder_gets_routes_findings_and_reproducers(tmp_path):
    files = PACKAGE | dict(re.findall(r"```python\n# (refrt/\w+\.py)\n(.*?)```", DOCS.read_text(), re.DOTALL))
    # A planted fault, so that there is something to reproduce.
    planted = "np.asarray(abs(y) if b'Tanh' in model else y)"
    files["refrt/running.py"] = files["refrt/running.py"].replace("np.asarray(y)", planted)
    for name, text in files.items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    asked = (
        "--backend refrt --op matmul --op tanh --op de[t] --check forward --check fused --cases 60 --jobs 1"
    )
    done = subprocess.run(
        [sys.executable, "-m", "opconform", "run", *asked.split(), "--out", "out"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    results = json.loads((tmp_path / "out" / "results.json").read_text())
    assert [backend["name"] for backend in results["backends"]] == ["refrt"]
    assert {each["op"] for each in results["findings"] if each["check"] == "forward"} == {"tanh"}
    assert any(cell["check"] == "fused" and "optimised" in cell["routes"] for cell in results["cells"])
    assert "the runtime has no kernel for Det" in json.dumps(results["cells"])
    # Without the package on its path, the program stands alone.
    program = next((tmp_path / "out" / "findings").glob("refrt-tanh-forward*.py"))
    shown = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert "FAIL: y is wrong" in shown.stderr
