#!/usr/bin/env bash
# Runs the native programs in a build folder, briefly.
set -euo pipefail

signature() {
    "$1/profile" deals=100 lines=1 "${@:2}" | grep -Eo 'signature [1-9][0-9]*$'
}

# Both compiled forms of the search visit the same nodes, and a technique that is off changes them.
usual=$(signature "$1")
general=$(signature "$1" without=usual)
plainer=$(signature "$1" without=sleep)
echo "$usual; $general without usual; $plainer without sleep"
[[ $usual == "$general" && $usual != "$plainer" ]] || exit 1

# A few rounds must beat random choices by far: those win 7.5% of rainfall deals.
"$1/fit_weights" 8 50 2>&1 >"$1/weights.h" | awk '{ print } $1 == "rainfall" { won = $3 + 0 } END { exit won < 14 }'
c++ -std=c++20 -fsyntax-only -include "$1/weights.h" -x c++ /dev/null
