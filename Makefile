PYTHON ?= python3
BIN = .venv/bin
CPU_TORCH_INDEX = https://download.pytorch.org/whl/cpu
INSTALL_TORCH = $(BIN)/pip install --quiet --no-compile --no-deps --constraint requirements.txt torch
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
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info >= (3, 12) and "Lock with Python 3.11, so that the pins suit it too.")'
	$(BIN)/pip-compile --quiet --no-header --no-emit-index-url --no-emit-find-links \
		--no-emit-trusted-host --strip-extras --no-annotate --output-file requirements.txt pyproject.toml
	@# A build such as torch 2.13.0+cpu exists on some indexes only, and each brings its own CUDA.
	sed -i -E -e 's/\+[a-z0-9]*$$//' -e '/^(#|$$|cuda-|nvidia-|triton=)/d' requirements.txt
	@# These pins have no wheel for Python 3.15, which takes their newest releases instead.
	sed -i -E 's/^(numpy|scipy|torch)==.*/& ; python_version < "3.15"/' requirements.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Riyu needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
ifdef TORCH_INDEX
	$(INSTALL_TORCH) --index-url $(TORCH_INDEX)
else
	@# PyPI's torch for Linux brings gigabytes of CUDA, which only an NVIDIA card can use.
	@# Where pip is set up with sources of its own, no other is asked.
	@if [ "$$(uname)" = Linux ] && ! command -v nvidia-smi >/dev/null \
		&& ! $(BIN)/pip config list | grep -q -e index -e find-links; then \
		$(INSTALL_TORCH) --index-url $(CPU_TORCH_INDEX) --retries 1 --timeout 15 2>/dev/null \
		|| echo "Could not get the CPU build of torch from $(CPU_TORCH_INDEX), so taking PyPI's."; \
	fi
endif
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --no-compile --requirement requirements.txt --editable '.[dev]'
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
