PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Tests start many processes, and each would otherwise compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint bench train stack constraints

demo: .venv/product
	$(BIN)/foia demo $(ARGS)

test: .venv/test
	$(BIN)/pytest -m "not slow" -n auto --maxprocesses 8 --dist loadfile $(ARGS)

# Browsers, real processes and faults. Three at a time even on two cores, as they spend much time waiting.
test-slow: .venv/test
	$(BIN)/pytest -m slow -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/test .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	FOIA_DATA_DIR=.venv/data $(BIN)/foia makemigrations --check --dry-run

bench: .venv/test
	$(BIN)/python -m tests.benchmarks $(ARGS)

# The offline reader's weights. Only training needs PyTorch.
train: .venv/test
	$(INSTALL) torch
	$(BIN)/python -m tests.corpus.train $(ARGS)

stack: .venv/product
	FOIA=$(BIN)/foia docs/deployment/stack.sh $(ARGS)

# Needs uv.
constraints:
	uv pip compile --quiet --upgrade --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate pyproject.toml -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	$(INSTALL) -e .
	@touch $@

.venv/test .venv/lint: .venv/%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing the $* tools into .venv"
	$(INSTALL) -e '.[$*]'
	@touch $@
