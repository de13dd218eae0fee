PYTHON ?= python3
BIN := .venv/bin
TORCH ?= torch==2.13.0
PYTEST_OPTIONS ?= --numprocesses=2 --dist=loadfile

# The poem reaches honka through the environment, so neither make nor the shell interprets it.
override Q := $(value Q)
export Q

.PHONY: help search test lint docs

help:
	@echo 'make search Q="九重の…"   install honka in .venv and search'
	@echo 'make test                 install the development tools too, and run the tests'
	@echo 'make lint                 run ruff, mypy and import-linter'
	@echo 'make docs                 write docs/commands.md from the commands'

search: .venv/core-installed
	@test -n "$$Q" || { echo 'Give a poem: make search Q="九重の…"' >&2; exit 2; }
	@$(BIN)/honka search -- "$$Q"

test: .venv/dev-installed
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest $(PYTEST_OPTIONS)

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/core-installed
	$(BIN)/python docs/commands.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'honka needs Python 3.11 or later. Name one: make PYTHON=python3.12 …' >&2; exit 2; }
	@$(PYTHON) -m venv .venv

.venv/core-installed: pyproject.toml | $(BIN)/pip
	@echo 'Installing honka in .venv. This happens once.' >&2
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable . >&2
	@touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check '$(TORCH)' --editable '.[dev]'
	@touch $@ .venv/core-installed
