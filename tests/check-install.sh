#!/usr/bin/env bash
# Installs the package outside the checkout, from a wheel, an sdist and a git URL, and runs each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$python" -m build --outdir dist "$checkout" >build.log 2>&1 || { cat build.log; exit 1; }
for source in dist/*.whl dist/*.tar.gz "git+file://$checkout"; do
    echo "Installing from $source"
    "$python" -m venv --clear --without-pip env
    "$python" -m pip --python env/bin/python install --quiet "$source"
    env/bin/canfield survey 0:100 --verify
    env/bin/canfield solve 1 --json | env/bin/canfield verify 1 -
done

echo "Adding the parquet extra"
if env/bin/canfield survey 0:100 --out store 2>refusal; then exit 1; fi
grep --fixed-strings 'canfield[parquet]' refusal
"$python" -m pip --python env/bin/python install --quiet "$(echo dist/*.whl)[parquet]"
env/bin/canfield survey 0:100 --out store --solutions
env/bin/canfield verify store

echo "Adding the play extra"
env/bin/canfield solve 1 --html replay.html >/dev/null
grep --quiet 'class Replay' replay.html
if env/bin/canfield play --no-browser --data records 2>refusal; then exit 1; fi
grep --fixed-strings 'canfield[play]' refusal
"$python" -m pip --python env/bin/python install --quiet "$(echo dist/*.whl)[play]"
"$python" "$checkout/tests/table/installed.py" env/bin/canfield
