"""Results rendered for people and for CI: the terminal, Markdown, HTML and JUnit.

Each format is a function of a run's results, a sweep or a comparison, and reads no spec and runs nothing. So
`opconform report` can render a stored `results.json` again. `wording` holds the sentences that the formats
share, `markup` keeps users' text from becoming markup, and `files` writes a run's folder.
"""
