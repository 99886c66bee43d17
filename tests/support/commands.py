"""Running the command line in tests."""

import json

from click.testing import CliRunner

from canfield._cli import main


def invoke(command, stdin=None, status=0):
    """Click's result, for a command that is given as one text or as a list."""
    arguments = command.split() if isinstance(command, str) else list(map(str, command))
    result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run(command, stdin=None, status=0, *, errors=False):
    """What it prints: on standard error for bad input or with `errors`, else on standard output."""
    result = invoke(command, stdin, status)
    if status == 2 or errors:
        assert result.stdout == ""
        return result.stderr
    assert result.stderr == ""
    return result.stdout


def run_json(command, stdin=None, status=0):
    return json.loads(run(f"{command} --json", stdin, status))
