"""The names of the files that commands write into their output folders."""

# By the name of the format.
PAGES = {"markdown": "report.md", "html": "report.html", "junit": "junit.xml", "summary": "summary.md"}
RESULTS = "results.json"
SWEEP = "sweep.json"
SWEEP_PAGES = (PAGES["markdown"], PAGES["html"])
DIFF_PAGES = ("diff.md", "diff.html")
SCOREBOARD = "scoreboard.md"
# The scoreboard is committed with a ledger of its own, which a run in the same folder leaves alone.
SCOREBOARD_LEDGER = ".opconform-scoreboard.json"
# Where the last results are kept until a command has new ones.
PREVIOUS = {RESULTS: "results.previous.json", SWEEP: "sweep.previous.json"}
