PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet -c constraints.txt

.PHONY: run test lint types

run: .venv/installed
	$(BIN)/volumelab

test: lint types
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/python -m pytest

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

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
