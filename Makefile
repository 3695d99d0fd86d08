PYTHON ?= python3
BIN = .venv/bin
# Installing compiles nothing, so with this set every process would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup test test-quick test-js test-postgres lint lock messages

run: .venv/installed
	$(BIN)/riyu serve $(ARGS)

setup: .venv/installed-dev

# ARGS narrows the Python tests, so it leaves out those of the JavaScript.
test: setup $(if $(ARGS),,test-js)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

test-quick: test-js
	$(MAKE) test ARGS='-m "not slow" $(ARGS)'

test-js:
	node --test tests/js/*.test.js

test-postgres:
	RIYU_TEST_POSTGRES=1 $(MAKE) test ARGS="-m database $(ARGS)"

lint: setup node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates
	node_modules/.bin/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: setup
	$(BIN)/python -m tests.catalogues

lock: setup
	$(BIN)/pip-compile --quiet --no-header --no-emit-index-url --no-emit-find-links \
		--no-emit-trusted-host --strip-extras --no-annotate --output-file requirements.txt pyproject.toml
	@# A build such as torch 2.13.0+cpu exists on some indexes only.
	sed -i -e "s/+[a-z0-9]*$$//" -e "/^\(#\|$$\)/d" requirements.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Riyu needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt --editable '.[dev]'
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
