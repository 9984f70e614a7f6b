from opconform.backends.onnx.kept_models import MOST_MODELS, MOST_SHAPES, KeptModels


def test_a_model_is_loaded_once_for_all_its_shapes():
    kept = KeptModels()
    assert kept.get("add", (1,), object) is kept.get("add", (2,), object)


def test_the_model_used_least_recently_goes_first():
    kept = KeptModels()
    first, second, *_ = [kept.get(key, (), object) for key in range(MOST_MODELS)]
    kept.get(0, (), object)
    kept.get("one more", (), object)
    assert kept.get(0, (), object) is first
    assert kept.get(1, (), object) is not second


def test_models_are_dropped_once_they_have_run_on_many_shapes():
    kept = KeptModels()
    old = kept.get("old", (), object)
    busy = {kept.get("busy", (size,), object) for size in range(MOST_SHAPES)}
    assert len(busy) == 1
    assert kept.get("old", (), object) is not old
