"""What each check asks of a backend: which routes it goes to, which cases it draws, and how it judges them.

A trial is one case on one route, and a record is a trial with its outcome. Nothing here knows of processes.
"""

from opconform.checks.aiming import target_of
from opconform.checks.calls import call_of
from opconform.checks.check import Check, Judged
from opconform.checks.evidence import with_evidence
from opconform.checks.fused import FUSED_CHECK
from opconform.checks.kernels import MAX_MESSAGE, Kernels, short_message
from opconform.checks.offers import ALIKE_ONE_IN, Offer, why_unsupported
from opconform.checks.registry import CHECK_BY_NAME, case_of, drawn, matcher_for, only_infers
from opconform.checks.trial import Record, Trial
from opconform.checks.valid import FORWARD
