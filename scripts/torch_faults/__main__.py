"""Shows each fault of docs/faults/torch.md with PyTorch alone: python scripts/torch_faults"""

import importlib
from pathlib import Path

for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
    for demonstration in getattr(importlib.import_module(path.stem), "DEMONSTRATIONS", ()):
        # As text, NaN equals NaN.
        got, expected = map(str, demonstration())
        state = "gone" if got == expected else "shows"
        print(f"{state:5} {demonstration.__name__}: got {got}, expected {expected}")
