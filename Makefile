PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

CORE := $(filter-out %/bindings.cpp,$(shell find src/cpp -name '*.cpp'))
CPP := $(shell find src/cpp tests/native -name '*.h' -o -name '*.cpp')
COMPILED := $(filter src/%,$(CPP)) src/canfield/_engine.py src/canfield/_engine.pxd CMakeLists.txt

.PHONY: run test lint format sanitize bench screenshot check-install clean

run: $(VENV)/.package  ## Set everything up and survey some deals
	$(BIN)/canfield survey 0:10000 --verify

# The browser tests need Chromium on the PATH, or its path in CHROMIUM.
test: $(VENV)/.package $(VENV)/.test
	$(BIN)/pytest --numprocesses 2 --dist worksteal -p no:benchmark $(TEST_OPTIONS)

# Give the path of a Solvitaire binary as SOLVITAIRE=... to time it in the same run.
bench: $(VENV)/.package $(VENV)/.bench
	$(BIN)/pytest bench $(if $(SOLVITAIRE),--solvitaire "$(SOLVITAIRE)")

screenshot: $(VENV)/.package $(VENV)/.test
	$(BIN)/python tests/table/screenshot.py docs/table.png

lint: $(VENV)/.package $(VENV)/.lint node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	$(BIN)/stubtest canfield._core_portable --allowlist tests/stubtest-allowlist.txt
	$(BIN)/clang-format --dry-run --Werror $(CPP)
	printf '%s\n' $(filter %.cpp,$(CPP)) | xargs -P 2 -I FILE $(BIN)/clang-tidy --quiet FILE -- \
		-std=c++20 -Isrc/cpp -DCANFIELD_MODULE=_core_portable \
		$$($(BIN)/python -m pybind11 --includes | sed 's/-I/-isystem /g')

format: $(VENV)/.lint node_modules/.installed
	$(BIN)/ruff format
	node_modules/.bin/biome check --write
	$(BIN)/clang-format -i $(CPP)

sanitize: build/address/stress build/thread/stress
	build/address/stress
	build/thread/stress

STRESS := tests/native/stress.cpp $(CORE)
SANITIZE = $(CXX) -std=c++20 -Og -g1 -Wall -Wextra -Werror -Wno-missing-field-initializers \
	-D_GLIBCXX_ASSERTIONS -fno-inline -pthread -Isrc/cpp -fno-sanitize-recover=all
build/address/%: SANITIZERS := address,undefined
build/thread/%: SANITIZERS := thread

build/address/stress: $(STRESS:%.cpp=build/address/%.o)
build/thread/stress: $(STRESS:%.cpp=build/thread/%.o)
build/address/stress build/thread/stress:
	$(SANITIZE) -fsanitize=$(SANITIZERS) $^ -o $@

build/address/%.o: %.cpp $(filter %.h,$(CPP))
	mkdir -p $(@D) && $(SANITIZE) -fsanitize=$(SANITIZERS) -c $< -o $@
build/thread/%.o: %.cpp $(filter %.h,$(CPP))
	mkdir -p $(@D) && $(SANITIZE) -fsanitize=$(SANITIZERS) -c $< -o $@

check-install: $(VENV)/.lint
	tests/check-install.sh

clean:
	rm -rf $(VENV) build dist node_modules

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

$(VENV)/.build $(VENV)/.test $(VENV)/.bench $(VENV)/.lint: $(VENV)/.%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

$(VENV)/.package: $(VENV)/.build $(COMPILED)
	$(BIN)/python -m pip install --quiet --no-build-isolation --editable .
	touch $@
