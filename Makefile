PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11
EARLY := tests/reading tests/routes/test_makers.py
PARALLEL := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

.PHONY: demo test test-slow lint lint-js benchmark

demo: .venv/installed
	$(BIN)/cpmaze build --size 10 --route examples/r.txt -o demo.json -o demo.png -o demo.html

# Compile first, or each worker and each process that a test starts would do it for itself.
# Tests that need no compiled code run meanwhile.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q cpmaze
	$(BIN)/pytest -q tests/generation/test_numba.py -k indices_checked & \
	$(BIN)/pytest -q -m "not slow" $(EARLY); early=$$?; wait $$! && exit $$early
	$(PARALLEL) -m "not slow" $(addprefix --ignore=,$(EARLY))

test-slow: .venv/installed-dev
	$(PARALLEL) -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Apart from the rest, since only this needs Node.js.
lint-js:
	$(BIOME) ci --error-on-warnings

benchmark: .venv/installed
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# pip would compile on one core, and the libraries' own tests too.
.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	-$(BIN)/python -m compileall -qq -j0 -x /tests/ .venv/lib
	touch $@ .venv/installed
