"""The further series of valid cases: real sizes, every small shape, pairs of attributes, and state.

Each runs the spec's own `draw`, with a `Steering` in place of some drawing functions. So every op has them,
and the spec's rules sift them as they do any case. A series has a fixed number of systematic cases, and
random ones from `chooser.DEFAULT_CASES` on.
"""
