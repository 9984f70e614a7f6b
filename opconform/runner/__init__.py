"""Executing a plan: batches go to the workers, and their records are added up.

A `Session` is a plan with its started workers. A `Round` is one pass over some batches, with a `Tally` of
what they gave. `Totals` adds rounds up, and knows which known faults have shown. In a large run,
`deputies` do the supervisors' work in processes of their own.
"""

from opconform.runner.batch_run import run_batch
from opconform.runner.calls import unjudged_message, unjudged_notes
from opconform.runner.coverage import annotated, losses, offers
from opconform.runner.deputies.assignment import Assignment
from opconform.runner.isolating import Isolator
from opconform.runner.rounds import Round
from opconform.runner.rule_checks import check_extents, check_own_case, extents_of
from opconform.runner.session import Progress, Session, no_progress, open_session
from opconform.runner.tally import Evidence, Failure, Fault, Sighting, Tally, count
from opconform.runner.terms import untested_notes
from opconform.runner.totals import Totals
