"""Prepared models, kept for later cases that need the same one."""

from collections.abc import Callable, Hashable

from opconform.backends.protocol import Prepared

MOST_MODELS = 256
# A runtime may generate code for each shape that a model has run on, and keep it as long as the model.
# OpenVINO reserves up to 1 MiB for one, which counts against a worker's limit on memory.
MOST_SHAPES = 800


class KeptModels:
    """It drops the models that were used least recently, so that what they hold stays bounded."""

    def __init__(self) -> None:
        # Each with the shapes that it has run on. The one used least recently is first.
        self._models: dict[Hashable, tuple[Prepared, set[Hashable]]] = {}
        self._shapes = 0

    def get(self, key: Hashable, shapes: Hashable, load: Callable[[], Prepared]) -> Prepared:
        prepared, seen = self._models.pop(key) if key in self._models else (load(), set())
        self._models[key] = prepared, seen
        if shapes not in seen:
            seen.add(shapes)
            self._shapes += 1
            while len(self._models) > MOST_MODELS or self._shapes > MOST_SHAPES:
                self._shapes -= len(self._models.pop(next(iter(self._models)))[1])
        return prepared
