PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export PATH := $(abspath $(BIN)):$(PATH)

CORE := $(filter-out %/bindings.cpp,$(wildcard src/cpp/*.cpp))
CPP := $(wildcard src/cpp/*.h src/cpp/*.cpp tests/native/*.cpp)
COMPILED := $(wildcard src/cpp/*) src/canfield/_engine.py src/canfield/_engine.pxd CMakeLists.txt

.PHONY: run test lint format sanitize bench check-install clean

run: $(VENV)/.package  ## Set everything up and survey some deals
	$(BIN)/canfield survey 0:10000 --verify

test: $(VENV)/.package $(VENV)/.test
	$(BIN)/pytest

# Give the path of a Solvitaire binary as SOLVITAIRE=... to time it in the same run.
bench: $(VENV)/.package $(VENV)/.bench
	$(BIN)/pytest bench $(if $(SOLVITAIRE),--solvitaire "$(SOLVITAIRE)")

lint: $(VENV)/.package $(VENV)/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/stubtest canfield._core_portable --allowlist tests/stubtest-allowlist.txt
	$(BIN)/clang-format --dry-run --Werror $(CPP)
	printf '%s\n' $(filter %.cpp,$(CPP)) | xargs -P 2 -I FILE $(BIN)/clang-tidy --quiet FILE -- \
		-std=c++20 -Isrc/cpp -DCANFIELD_MODULE=_core_portable \
		$$($(BIN)/python -m pybind11 --includes | sed 's/-I/-isystem /g')

format: $(VENV)/.lint
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(CPP)

sanitize: build/stress-address build/stress-thread
	build/stress-address
	build/stress-thread

SANITIZERS_address := address,undefined
SANITIZERS_thread := thread
build/stress-%: tests/native/stress.cpp $(wildcard src/cpp/*)
	mkdir -p build
	$(CXX) -std=c++20 -O1 -g -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS -pthread -Isrc/cpp \
		-fsanitize=$(SANITIZERS_$*) -fno-sanitize-recover=all $< $(CORE) -o $@

check-install: $(VENV)/.lint
	tests/check-install.sh

clean:
	rm -rf $(VENV) build dist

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
