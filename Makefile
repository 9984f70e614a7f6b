PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The core ops. `make run OPS='*'` checks the whole library.
OPS ?= softmax softmax_grad broadcast_to raster add subtract multiply divide maximum minimum \
	div_neg_square mul_div_neg_square abs negative exp reduce_sum reduce_max reshape permute_dims
BACKENDS = mnn nnacl nd4j onnxruntime openvino litert ncnn
SELECTION = $(foreach op,$(OPS),--op '$(op)')

.PHONY: run test test-slow lint docs onnx-nodes mutation models benchmarks scoreboard sweeps reproducers accept rules lock-nd4j

run: $(VENV)/.has-test
	$(BIN)/opconform run --out reports $(SELECTION) $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadfile -m 'not slow' $(ARGS)

test-slow: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 -m slow $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.has-docs
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --jobs auto --conf-dir docs . build/site

onnx-nodes: $(VENV)/.has-test
	$(BIN)/python -m benchmarks.onnx_nodes

mutation: $(VENV)/.has-test $(VENV)/.has-torch
	$(BIN)/python -m benchmarks.mutation $(ARGS)

models: $(VENV)/.has-test $(VENV)/.has-benchmarks
	$(BIN)/python -m benchmarks.models
	$(BIN)/python -m benchmarks.deployed $(ARGS)

benchmarks: $(VENV)/.has-test $(VENV)/.has-benchmarks
	$(BIN)/python -m compileall -q opconform
	$(BIN)/python -m benchmarks.speed $(ARGS)

scoreboard: $(VENV)/.has-ci
	$(BIN)/opconform run --strict --out reports/x86 $(foreach backend,$(BACKENDS),--backend $(backend)) $(ARGS)
	$(BIN)/opconform run --strict --out reports/arm --backend mnn --backend nnacl --emulate aarch64 $(ARGS)
	$(BIN)/opconform report reports/x86 reports/arm --format scoreboard > reports/x86/scoreboard.md
	mv reports/x86/scoreboard.md reports
	$(BIN)/python scripts/screenshot.py reports/x86

sweeps: $(VENV)/.has-test
	$(BIN)/python scripts/sweeps.py $(ARGS)

reproducers: $(VENV)/.has-test
	$(BIN)/python scripts/check_reproducers.py $(ARGS)

accept: $(VENV)/.has-test
	$(BIN)/opconform accept $(SELECTION) $(ARGS)

rules: override ARGS += --no-known --known opconform/known/shipped --seed 0 --seed 1
rules: accept

lock-nd4j: $(VENV)/.has-test
	$(BIN)/python scripts/lock_nd4j.py

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Installs the extra of that name. Workers restart often, so their bytecode is compiled ahead.
$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	$(BIN)/python -m compileall -q opconform
	touch $@
