def rule(op, verdict, when):
    return f"{{backend: mine, op: {op}, check: forward, verdicts: [{verdict}], when: '{when}', reason: r}}"


def ranges(result, known):
    return [(each.verdict, each.low, each.high) for each in result.failing(known)]


def test_a_refused_call_is_known_only_for_the_values_that_the_rule_covers(swept):
    source = """
        def abs(x):
            assert not ((x >= 32) & (x < 64)).any()
            return np.abs(x)
        """
    result = swept(source, "abs", rule("abs", "rejected", "highest(x) >= 48"), dtype="float16", ends=(16, 70))
    assert ranges(result, known=False) == [("rejected", 32, 47.97)]
    assert ranges(result, known=True) == [("rejected", 48, 63.97)]


def test_a_known_crash_does_not_hide_a_wrong_value(swept):
    source = "def negative(x): return os.abort() if (x < -100).any() else -x + (x == -3)"
    known = rule("negative", "crash", "lowest(x) < -100")
    result = swept(source, "negative", known, dtype="float16", ends=(-60000, -1))
    assert ranges(result, known=False) == [("wrong_value", -3, -3)]
    (route,) = result.routes
    assert [each.high for each in route.ranges if each.verdict == "skipped"] == [-100.06]
    assert route.worst["strict"].size == "inf"


def test_a_condition_sees_the_length_of_the_real_call(swept):
    source = "def abs(x): return x + (np.arange(x.size) >= 100).astype(x.dtype)"
    for when, known in (("size(x) <= 64", False), ("size(x) > 100", True)):
        result = swept(source, "abs", rule("abs", "wrong_value", when), dtype="float16", ends=(1, 1.9))
        assert (bool(result.failing(known)), result.failing(not known)) == (True, [])
