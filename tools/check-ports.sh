#!/usr/bin/env bash
# Builds for other platforms on x86-64 Linux, and runs what can be run. Name any of arm, windows and
# macos, or none for all three. PYTEST_ADDOPTS can choose among the tests.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
version=$(python -c 'import sys; print("%d.%d" % sys.version_info[:2])')

need() {
    command -v "$1" >/dev/null || { echo "check-ports needs $1, from $2" >&2; exit 1; }
}

# The other platform's Python, as conda-forge and then uv name it, and what the tests import.
get_python() {
    need micromamba conda-forge
    [ -d "$work/python" ] ||
        micromamba create --yes --quiet --prefix "$work/python" --platform "$1" \
            --channel conda-forge "python=$version"
    uv pip install --quiet --target "$work/site" --python-platform "$2" --python-version "$version" \
        --only-binary :all: --requirements pyproject.toml --group test-wheel
}

# With the project's own CMake files, to which the arguments go. A module is then named plainly.
build_package() {
    local ending=$1 module
    cmake -S . -B "$work/build" -G Ninja --log-level=WARNING -DSKBUILD=ON \
        -DPython_EXECUTABLE="$(command -v python)" -Dpybind11_DIR="$(python -m pybind11 --cmakedir)" \
        "${@:2}"
    cmake --build "$work/build"
    rm -rf "$work/site/canfield"
    cp -R src/canfield "$work/site"
    for module in portable tuned processor engine; do
        cp "$work/build/_$module".*"$ending" "$work/site/canfield/_core/_$module.$ending"
    done
}

arm() {
    need aarch64-linux-gnu-g++ "Debian's g++-aarch64-linux-gnu"
    need qemu-aarch64 "Debian's qemu-user"
    get_python linux-aarch64 aarch64-manylinux_2_28
    build_package so -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
        -DPython_INCLUDE_DIR="$work/python/include/python$version"
    PYTHONPATH=$work/site qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/python/bin/python" \
        -m pytest --quiet -p no:cacheprovider tests/compat/test_signatures.py
}

windows() {
    need x86_64-w64-mingw32-g++-posix "Debian's g++-mingw-w64-x86-64-posix"
    need wine "Debian's wine and wine64"
    get_python win-64 windows
    build_package pyd -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_C_FLAGS=-DMS_WIN64 \
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_CXX_FLAGS=-DMS_WIN64 \
        -DPython_INCLUDE_DIR="$work/python/include" -DPYTHON_MODULE_EXTENSION=.pyd \
        -DPython_LIBRARY="$work/python/libs/python${version/./}.lib"
    # NumPy needs the real C runtime, which comes with this Python. Wine needs no .NET or browser.
    export WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;mscoree=;mshtml='
    export WINEPATH=Z:$work/python/Library/bin
    # It holds a link to the whole disk, so it is kept out of the checkout.
    WINEPREFIX=$(mktemp -d) && export WINEPREFIX
    trap 'rm -rf "$WINEPREFIX"' EXIT
    wine winecfg -v win10
    # Python's streams must be pipes.
    : | PYTHONPATH=Z:$work/site wine "$work/python/python.exe" tools/test_wheel.py -m "" 2>&1 | cat
}

macos() {
    mkdir -p "$work"
    local sources processor
    mapfile -t sources < <(find "$checkout/src/cpp" -name '*.cpp' -not -path '*/python/*')
    for processor in aarch64 x86_64; do
        python -m ziglang c++ -target "$processor-macos" -std=c++20 -O1 -shared -Isrc/cpp -Isrc/c \
            "${sources[@]}" -o "$work/libcanfield-$processor.dylib"
        echo "The core and the C library compile and link for macOS on $processor."
    done
}

(($#)) || set -- arm windows macos
for port; do
    [[ $port =~ ^(arm|windows|macos)$ ]] || { echo "no such port: $port" >&2; exit 2; }
    work=$checkout/build/ports/$port
    echo "Checking $port"
    "$port"
done
