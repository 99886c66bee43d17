#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a git URL and from a manylinux wheel, and runs each.
# PYTHON may name another interpreter to install it for.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
url=git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

install_afresh() {
    echo "Installing from $1"
    "${PYTHON:-$python}" -m venv --clear --without-pip env
    pip install "$1"
    env/bin/canfield survey 0:100 --verify
    env/bin/canfield solve 1 --json | env/bin/canfield verify 1 -
}

pip() { "$python" -m pip --python env/bin/python --cache-dir cache --quiet "$@"; }

# pip keeps the wheel that it builds for a commit, so the core is compiled only for the first.
unset PIP_NO_CACHE_DIR
install_afresh "$url"
PATH=$checkout/.venv/bin:$PATH auditwheel repair --wheel-dir . "$(find cache -name 'canfield-*.whl')" \
    >repair.log 2>&1 || { cat repair.log; exit 1; }
wheel=$(echo canfield-*manylinux*.whl)
PATH=/nowhere install_afresh "$wheel" # where there is no compiler

echo "Checking that the sdist holds all that the build reads"
"$python" -m build --sdist --no-isolation --outdir dist "$checkout" >build.log 2>&1 || { cat build.log; exit 1; }
tar --list --file dist/*.tar.gz | cut -d / -f 2- >packed
git -C "$checkout" ls-files src CMakeLists.txt pyproject.toml README.md LICENSE >needed
if grep --line-regexp --fixed-strings --invert-match --file packed needed; then exit 1; fi

echo "Adding the parquet extra"
if env/bin/canfield survey 0:100 --out store 2>refusal; then exit 1; fi
grep --fixed-strings 'canfield[parquet]' refusal
pip install "${wheel}[parquet]"
env/bin/canfield survey 0:100 --out store --solutions
env/bin/canfield verify store

echo "Adding the play extra"
env/bin/canfield solve 1 --html replay.html >/dev/null
grep --quiet 'class Replay' replay.html
if env/bin/canfield play --no-browser --data records 2>refusal; then exit 1; fi
grep --fixed-strings 'canfield[play]' refusal
pip install "${wheel}[play]"
PYTHONPATH=$checkout/tests "$python" "$checkout/tools/installed.py" env/bin/canfield

echo "Testing both builds"
if [ "$(uname -m)" = x86_64 ]; then ls env/lib/*/site-packages/canfield/_core/_{portable,tuned}.*.so; fi
pip install "${wheel}[pandas]" pytest pytest-timeout hypothesis httpx duckdb polars
env/bin/pytest --quiet -p no:cacheprovider "$checkout"/tests/{compat,solving,soundness/test_reference_verdicts.py}
