#!/usr/bin/env bash
# Runs the native programs in a build folder, briefly.
set -euo pipefail

# The signature that tests/compat/test_signatures.py pins for the same deals.
"$1/profile" deals=1000 draw=1 lines=1 | grep 'signature 15963$'

# A few rounds must beat random choices by far: those win 7.5% of rainfall deals.
"$1/fit_weights" 8 50 2>&1 >"$1/weights.h" | awk '{ print } $1 == "rainfall" { won = $3 + 0 } END { exit won < 14 }'
c++ -std=c++20 -fsyntax-only -include "$1/weights.h" -x c++ /dev/null
