"""The `canfield` command, run in this process so that Python's start is not timed."""

import json
from typing import Any

from click.testing import CliRunner

from canfield._cli import main


def command(*arguments: object) -> dict[str, Any]:
    """What it prints with `--json`. It must succeed."""
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return dict(json.loads(result.stdout))
