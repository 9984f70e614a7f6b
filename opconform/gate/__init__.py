"""What results mean for CI, worked out from the results alone.

`status` gives a run's exit status. `diff` compares two runs: it pairs their findings by cause, their
cells by accuracy and coverage, and their trials by case. `same_build` keeps `accept` to the build that ran.
`merging` joins the shards of a run, once `merge_checks` has made sure that they belong together.
"""
