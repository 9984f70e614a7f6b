PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint docs mutation scoreboard lock-nd4j

run: $(VENV)/.has-test
	$(BIN)/opconform run --exit-zero --out reports $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadfile $(ARGS)

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.has-test
	$(BIN)/python scripts/op_reference.py
	$(BIN)/python -m benchmarks.onnx_nodes

mutation: $(VENV)/.has-test $(VENV)/.has-torch
	$(BIN)/python -m benchmarks.mutation $(ARGS)

scoreboard: run
	sed '/^## Findings/,$$d' reports/report.md > reports/scoreboard.md

lock-nd4j: $(VENV)/.has-test
	$(BIN)/python scripts/lock_nd4j.py

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Installs the extra of that name. Workers restart often, so their bytecode is compiled ahead.
$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	$(BIN)/python -m compileall -q opconform
	touch $@
