PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo lab test lint

demo: .venv/installed
	@$(BIN)/python -m course_tools.demo

lab: .venv/installed
	$(BIN)/jupyter lab --notebook-dir . notebooks/00_start_here.ipynb

# Three workers keep two cores busy while tests wait for browsers and kernels. A notebook's cells must stay on one
# worker, hence loadscope. Hundreds of programs start, so their code is compiled first.
test: lint
	$(BIN)/python -m compileall -q course_check course_lib course_tools course_update
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 3 --dist loadscope tests --nbval notebooks solutions

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[site]"
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[dev]"
	@touch $@ .venv/installed
