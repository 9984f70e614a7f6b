"""Known faults: their rules, their files, and those shipped for the pinned backends.

A rule names the cases that a bug strikes by a condition, and so holds for any seed. `Matcher` decides which
rule explains a failure, for every command.
"""

from opconform.known.book import Book, open_book
from opconform.known.extent import Extent
from opconform.known.matching import Matcher
from opconform.known.reading import part_names
from opconform.known.rule import FaultRule, part_name
from opconform.known.writing import add_rules

__all__ = ["Book", "Extent", "FaultRule", "Matcher", "add_rules", "open_book", "part_name", "part_names"]
