"""From new failures to findings.

Each backend, op and check that has new failures gets an investigation. Its failures are reproduced, grouped
by the conditions under which they happen, and shrunk. A failure that does not repeat alone may come from an
earlier case that polluted its worker, which bisection finds. `conditions` and `shrink` run nothing
themselves; every experiment goes through a `Probe`.
"""

from opconform.triage.cause_names import stated_cause
from opconform.triage.drafting import draft, is_established
from opconform.triage.findings import findings_of, in_report_order, with_ids
from opconform.triage.investigation import Investigation
from opconform.triage.presenting import Presentation
from opconform.triage.shrink.shrinking import fingerprint
from opconform.triage.triaging import AnyInvestigation, Triage
from opconform.triage.verifying import Showing, verify, verify_on_worker
