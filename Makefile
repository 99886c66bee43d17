PYTHON ?= python3
# Which builds of the core go into .venv: native, portable or both. Wheels always hold both.
BUILDS ?= native
VENV := .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)
# Little of what is installed is ever imported, so it is byte-compiled on first use instead.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile
unexport PYTHONDONTWRITEBYTECODE

CPP := $(shell find src/cpp tests/native bench tools -name '*.h' -o -name '*.cpp')
COMPILED := $(filter src/%,$(CPP)) $(wildcard src/canfield/_model/engine.p*) CMakeLists.txt
PACKAGE := $(VENV)/.package-$(BUILDS)

.PHONY: run test test-slow bench bench-page lint format docs sanitize profile fit-weights check-install screenshot \
	signatures record-release clean

run: $(PACKAGE)  ## Set everything up and survey some deals
	$(BIN)/canfield survey 0:10000 --verify

PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal -p no:benchmark

test: $(PACKAGE) $(VENV)/.test
	$(PYTEST) $(TEST_OPTIONS)

# All the rest. The browser tests need Chromium on the PATH, or its path in CHROMIUM, and one nginx.
test-slow: $(PACKAGE) $(VENV)/.test
	$(PYTEST) -m slow $(TEST_OPTIONS)

bench: $(PACKAGE) $(VENV)/.test
	$(BIN)/pytest bench $(OPTIONS)

# Give the path of a Solvitaire binary as SOLVITAIRE=...
bench-page: $(PACKAGE) $(VENV)/.test
	mkdir -p build
	$(BIN)/pytest bench --full --timeout=0 --benchmark-json=build/timings.json
	$(BIN)/python -m bench renew build/timings.json "$(SOLVITAIRE)"

lint: $(PACKAGE) $(VENV)/.lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python tools/check_includes.py
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	$(BIN)/clang-format --dry-run --Werror $(CPP)
	printf '%s\n' $(filter %.cpp,$(CPP)) | xargs -P 2 -I FILE $(BIN)/clang-tidy --quiet FILE -- \
		-std=c++20 -Isrc/cpp -DCANFIELD_MODULE=_portable \
		$$($(BIN)/python -m pybind11 --includes | sed 's/-I/-isystem /g')

format: $(VENV)/.lint node_modules/.installed
	$(BIN)/ruff format
	node_modules/.bin/biome check --write
	$(BIN)/clang-format -i $(CPP)

docs: $(PACKAGE) $(VENV)/.docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict --site-dir build/site

# $(call native,PRESET,PROGRAMS) builds programs in build/PRESET.
native = $(BIN)/cmake --preset $1 --log-level=WARNING >&2 && $(BIN)/cmake --build build/$1 --target $2 >&2

sanitize: $(VENV)/.build
	$(call native,address,stress profile fit_weights)
	build/address/stress
	tools/check-programs.sh build/address
	$(call native,thread,stress)
	build/thread/stress

profile: $(VENV)/.build
	$(call native,release,profile)
	build/release/profile $(OPTIONS)

fit-weights: $(VENV)/.build
	$(call native,release,fit_weights)
	build/release/fit_weights $(OPTIONS) >build/weights.h

check-install: $(VENV)/.lint
	tools/check-install.sh

screenshot: $(PACKAGE) $(VENV)/.test
	PYTHONPATH=tests $(BIN)/python tools/screenshot.py docs/guide/table.png

signatures: $(PACKAGE) $(VENV)/.test
	PYTHONPATH=tests $(BIN)/python -m compat.signatures

record-release: $(PACKAGE) $(VENV)/.test
	PYTHONPATH=tests $(BIN)/python -m compat.record

clean:
	rm -rf $(VENV) build dist node_modules

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	touch $@

$(addprefix $(VENV)/.,build test lint docs): $(VENV)/.%: pyproject.toml $(VENV)/.created
	$(INSTALL) --group $*
	touch $@

$(PACKAGE): $(VENV)/.build $(COMPILED) src/canfield/_support/__init__.py
	rm -f $(VENV)/.package-*
	$(INSTALL) --no-build-isolation --editable . \
		--config-settings cmake.define.CANFIELD_BUILDS=$(BUILDS) --config-settings build-dir=build/editable
	touch $@
