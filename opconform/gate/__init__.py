"""What results mean for CI, worked out from the results alone.

`status` gives a run's exit status. `diff` compares two runs: it pairs their findings by cause, and their
cells by accuracy and coverage. `merging` joins the shards of a run, once `merge_checks` has made sure that
they belong together.
"""
