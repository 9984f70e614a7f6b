"""Known faults: their rules, their files, and those shipped for the pinned backends.

A rule names the cases that a bug strikes by a condition, and so holds for any seed. `Matcher` decides which
rule explains a failure, for every command.

The same files hold the baseline: what was judged at the last `accept`. Losing any of it fails the gate.
"""

from opconform.known.baseline import CellBaseline, Lane
from opconform.known.baseline_writing import record_baseline
from opconform.known.book import Book, known_files, open_baseline, open_book, rules_of
from opconform.known.explaining import shipped_rule_for
from opconform.known.extent import Extent
from opconform.known.graph_matching import GraphMatcher, matcher_on
from opconform.known.losses import losses_of, orphans, spread_failures
from opconform.known.matching import Matcher
from opconform.known.reading import part_names
from opconform.known.rule import ERROR_MARGIN, NOWHERE, FaultRule, part_name
from opconform.known.terms import (
    dropped_options_text,
    loosened_dtypes,
    loosened_text,
    new_limits,
    steer_alike,
)
from opconform.known.writing import add_extents, add_rules
