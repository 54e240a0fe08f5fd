PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-postgres sweep lint format bench fuzz lock

run: $(VENV)/.run
	$(BIN)/armybuilder serve $(ARGS)

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

test-postgres: $(VENV)/.dev
	$(BIN)/python -m bench.postgres $(BIN)/python -m pytest -n auto --dist worksteal -m database $(ARGS)

sweep: $(VENV)/.dev
	ARMYBUILDER_SHARED=$(or $(ARMYBUILDER_SHARED),../shared) ARMYBUILDER_SWEEP=all \
		$(BIN)/python -m pytest -s tests/test_sweep.py tests/rules/datasheets/test_corpus.py \
		tests/rules/formats/text/test_corpus.py $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(VENV)/.dev
	$(BIN)/python -m bench $(ARGS)

fuzz: $(VENV)/.dev
	$(BIN)/python -m fuzz $(ARGS)

# Keeps the versions that are locked. ARGS=--upgrade moves to the newest.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate $(ARGS)
lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with PYTHON=.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@touch $@

$(VENV)/.dev: requirements-dev.txt $(VENV)/.run
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@
