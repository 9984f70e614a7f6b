"""Sphinx's settings. The source folder is the repository's root, so that pages can link to the examples."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

project = html_title = "opconform"
root_doc = "docs/index"
include_patterns = [
    "docs/**",
    "examples/**/README.md",
    "reports/scoreboard.md",
    "reports/sweeps.md",
    "CHANGELOG.md",
]
exclude_patterns = [".*", "build", "opconform", "specs", "tests"]
extensions = ["myst_parser", "scripts.manual"]
myst_heading_anchors = 4
# A link to a page or an anchor that is not there is a warning, and `make docs` fails on any warning.
nitpicky = True
html_theme = "furo"
html_copy_source = html_show_copyright = html_use_index = False
smartquotes = False
# Blocks with "..." in them, or a spec's formulas, are not valid in the language that colours them.
suppress_warnings = ["misc.highlighting_failure"]
