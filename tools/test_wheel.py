"""Runs the tests of the installed package that need no browser, compiler or server."""

import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tests"
CHOSEN = (
    *("compat/test_signatures.py", "soundness/test_reference_verdicts.py", "game", "dealing"),
    *("formats", "solving", "analysis", "fair", "certificates", "surveys", "libraries", "cli"),
)
# These import Polars, which the group test-wheel leaves out.
LEFT_OUT = "formats/test_seed_tables.py", "formats/test_stated_terms.py"

if __name__ == "__main__":
    options = "--quiet", "-p", "no:cacheprovider", *sys.argv[1:]
    ignored = (f"--ignore={TESTS / name}" for name in LEFT_OUT)
    paths = (TESTS / name for name in CHOSEN)
    sys.exit(subprocess.call([sys.executable, "-m", "pytest", *options, *ignored, *paths]))
