PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet -c constraints.txt

# Two workers fill two cores, so each keeps its linear algebra to one thread.
WORKERS ?= 2
PYTEST = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n $(WORKERS) --dist loadfile
LOWEST := .venv/lowest

.PHONY: run test quick lowest lint types format

run: .venv/installed
	$(BIN)/volumelab

test: lint types
	$(BIN)/python -m tests.browser.chromium
	$(PYTEST)

# About a minute, for use between commits.
quick: lint types
	$(PYTEST) tests/solver/graphs tests/solver/optimise tests/dashboard/analysis tests/dashboard/live

# The solver and the readers, with each dependency at its lower bound. Needs Python 3.11 or 3.12.
lowest: BIN := $(LOWEST)/bin
lowest: $(LOWEST)/installed
	$(PYTEST) tests/solver tests/datasets

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m tests.javascript
	$(BIN)/lint-imports --no-cache --no-logo

format: .venv/installed-test
	$(BIN)/ruff format .
	$(BIN)/python -m tests.javascript --fix

# mypy cannot follow package-dir, so it reads the three folders through links.
types: .venv/installed-test
	mkdir -p build/typed/volumelab
	ln -sf ../../../solver ../../../datasets ../../../dashboard build/typed/volumelab/
	$(BIN)/mypy -p volumelab

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/installed-test: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[test]"
	touch $@

$(LOWEST)/installed: pyproject.toml tests/lowest.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) -m tests.lowest > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/python -m pip install --quiet -c $(LOWEST)/bounds.txt -e ".[test]"
	touch $@
