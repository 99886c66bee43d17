PYTHON ?= python3
# Which builds of the core go into .venv: native, portable or both. Wheels always hold both.
BUILDS ?= native
VENV := .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)
# Little of what is installed is ever imported, so it is byte-compiled on first use instead.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile
unexport PYTHONDONTWRITEBYTECODE
MAKEFLAGS += --no-print-directory

CPP := $(shell find src/c src/cpp tests/native bench tools -name '*.h' -o -name '*.cpp')
COMPILED := $(filter-out src/c/% src/cpp/c/%,$(filter src/%,$(CPP))) CMakeLists.txt \
	src/cpp/python/modules.cmake $(wildcard src/canfield/_model/engine.p*)
PACKAGE := $(VENV)/.package-$(BUILDS)

.PHONY: run test test-slow bench bench-page lint format docs sanitize profile fit-weights check-install screenshot \
	signatures record-release clean c js wheel check-ports

run: $(PACKAGE)  ## Set everything up and survey some deals
	$(BIN)/canfield survey 0:10000 --verify

# The C library. It needs CMake, but no Python.
PREFIX ?= build/prefix
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

c:
	@command -v cmake >/dev/null || { echo "make c needs CMake 3.21 or later on the PATH" >&2; exit 1; }
	cmake -S . -B build/c --log-level=WARNING -DCMAKE_INSTALL_LIBDIR=lib
	cmake --build build/c --parallel $(JOBS)
	cmake --install build/c --prefix "$(PREFIX)"

# The JavaScript package and its example, in build/js.
js:
	@command -v em++ >/dev/null || { echo "make js needs Emscripten, but em++ is not on the PATH" >&2; exit 1; }
	@command -v node >/dev/null || { echo "make js needs Node, but node is not on the PATH" >&2; exit 1; }
	@em++ --version | awk 'NR == 1 && !/ ([4-9]|[1-9][0-9]+)\.[0-9]+\.[0-9]+/ { exit 1 }' || \
		{ echo "make js needs Emscripten 4 or later, but the em++ on the PATH is older" >&2; exit 1; }
	$(MAKE) --silent --jobs $(JOBS) --file src/js/Makefile

PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal -p no:benchmark

test: $(PACKAGE) $(VENV)/.test
	$(PYTEST) $(TEST_OPTIONS)

# All the rest. docs/internals/testing.md lists the programs that they need.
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
		-std=c++20 -Isrc/cpp -Isrc/c -DCANFIELD_MODULE=_portable \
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
	$(call native,address,stress fuzz_c profile fit_weights)
	build/address/stress
	build/address/fuzz_c
	tools/check-programs.sh build/address
	$(call native,thread,stress fuzz_c)
	build/thread/stress
	build/thread/fuzz_c 100

profile: $(VENV)/.build
	$(call native,release,profile)
	build/release/profile $(OPTIONS)

fit-weights: $(VENV)/.build
	$(call native,release,fit_weights)
	build/release/fit_weights $(OPTIONS) >build/weights.h

check-install: $(VENV)/.lint
	tools/check-install.sh

# PORTS may name some of arm, windows and macos.
check-ports: $(VENV)/.ports
	tools/check-ports.sh $(PORTS)

# A wheel for any Linux whose glibc is as new as this one's, in dist.
wheel: $(VENV)/.wheel
	rm -rf build/wheel
	$(BIN)/python -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir build/wheel .
	$(BIN)/auditwheel repair --wheel-dir dist build/wheel/*.whl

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

$(addprefix $(VENV)/.,build test lint docs ports wheel): $(VENV)/.%: pyproject.toml $(VENV)/.created
	$(INSTALL) --group $*
	touch $@

$(PACKAGE): $(VENV)/.build $(COMPILED) src/canfield/_support/__init__.py
	rm -f $(VENV)/.package-*
	$(INSTALL) --no-build-isolation --editable . \
		--config-settings cmake.define.CANFIELD_BUILDS=$(BUILDS) --config-settings build-dir=build/editable
	touch $@
