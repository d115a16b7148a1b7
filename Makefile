PYTHON ?= python3
PORT ?= 8000
BIN = .venv/bin
TESTED = $(shell cat .python-version)
INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
DEPENDENCIES = pyproject.toml constraints.txt package-lock.json

# The test packages are installed without bytecode. Left so, each process would compile torch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve build test lint bench frames setup prerequisites browser

serve: setup
	$(BIN)/target-practice serve --port $(PORT)

build: setup
	$(BIN)/target-practice build --out site

test: lint browser
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/dev.stamp setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/dev.stamp setup browser
	$(BIN)/python -m tests.benchmarks.site
	$(BIN)/python -m tests.benchmarks.simulations --repeats 2

# Computes ahead of time what a first build spends most of its time on.
frames: .venv/site.stamp
	$(BIN)/python -c 'from target_practice import widgets; from target_practice.publish import frames; frames.precompute(widgets.names())'

setup: .venv/site.stamp
	@PYTHON=$(BIN)/python npm run --silent pack

browser: .venv/dev.stamp
	@$(BIN)/python -m tests.chromium

.venv/site.stamp: $(DEPENDENCIES) | prerequisites
	$(PYTHON) -m venv .venv
	@echo "Installing Python and Node packages, and packing the runtime. This takes a minute or two."
	$(INSTALL) --editable .
	@touch $@

.venv/dev.stamp: $(DEPENDENCIES) | .venv/site.stamp
	@$(BIN)/python --version | grep -qF "Python $(TESTED)." \
	  || { echo "The tests need Python $(TESTED), since Ray has no build for a later one. Delete .venv, and run: make PYTHON=python$(TESTED) ..."; exit 1; }
	@# By name, pip adds to the copy that is installed and does not build it again.
	$(INSTALL) --no-compile "target-practice[dev,ray]"
	@touch $@

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null \
	  || { echo "Python 3.14 or newer is needed. If it is not called $(PYTHON), run: make PYTHON=python3.14 ..."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
	  || { echo "Python's venv module is needed. On Debian and Ubuntu it is the package python3-venv."; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 26))' 2>/dev/null \
	  || { echo "Node 26 or newer is needed: see nodejs.org."; exit 1; }
	@command -v npm >/dev/null || { echo "npm is needed. It comes with Node: see nodejs.org."; exit 1; }
