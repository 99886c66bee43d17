"""Whatever a release offered is still offered. More may be, if no program has to know of it."""

import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import canfield as cf
from compat import surface
from support.tables import Player, table_process

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
PICKLES = [path for release in RELEASES for path in sorted(release.glob("pickles/*.pickle"))]

# These did nothing. CHANGELOG.md has the step to upgrade.
WITHDRAWN = {
    *((command, "--threads") for command in ("deal", "hint", "report", "review", "rules", "solve")),
    ("rules", "--scheme"),
}

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text())


def as_far_as(then, now):
    """`now`, without the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    return now


def assert_takes_every_call(then, now, name):
    def positional(parameters):
        return [each for each in parameters if each["kind"] != "KEYWORD_ONLY"]

    assert positional(now)[: len(positional(then))] == positional(then), name
    assert [each for each in then if each not in now] == [], name
    assert [each for each in now if each not in then and each["default"] is None] == [], name


@every_release
def test_python_names_keep_their_arguments(release):
    offered = surface.python_names()
    for name, then in recorded(release, "names").items():
        now = offered[name]
        assert_takes_every_call(then["parameters"], now["parameters"], name)
        assert set(then.get("bases", [])) <= set(now.get("bases", [])), name
        for member, parameters in then.get("members", {}).items():
            assert_takes_every_call(parameters, now["members"][member], f"{name}.{member}")


@every_release
def test_commands_keep_their_flags(release):
    offered = surface.commands()
    for command, flags in recorded(release, "commands").items():
        for flag, then in flags.items():
            if (command, flag) in WITHDRAWN:
                continue
            now = offered[command][flag]
            if "choices" in then:
                now["choices"] = [each for each in now["choices"] if each in then["choices"]]
            assert now == then, f"{command} {flag}"
        required = {flag for flag, now in offered[command].items() if now["required"]}
        assert required <= set(flags), command


@every_release
@pytest.mark.slow
def test_routes_keep_their_answers(release, tmp_path):
    then = recorded(release, "routes")
    with table_process(tmp_path) as (_, url), Player(url) as player:
        assert as_far_as(then, surface.routes(player)) == then


@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_pickles_open_whole(path):
    then = recorded(path.parents[1], "pickles")[path.stem]
    opened = pickle.loads(path.read_bytes())
    for value in opened, pickle.loads(pickle.dumps(opened)):
        assert type(value) is getattr(cf, path.stem.partition("-")[0])
        assert as_far_as(then, surface.contents_of(value)) == then


@pytest.mark.quick_cases(4)
@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_pickles_open_before_the_package_is_imported(path):
    script = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    name = subprocess.check_output([sys.executable, "-c", script], input=path.read_bytes())
    assert name.decode().strip() == path.stem.partition("-")[0]


@every_release
def test_a_pickled_game_plays_on(release):
    game = pickle.loads((release / "pickles" / "Game.pickle").read_bytes())
    before = game.position
    game.push("draw")
    assert game.position == cf.verify(before, "draw", rules=game.rules).position
    assert (game.pop(), game.position) == ("draw", before)


def test_a_new_pickle_names_no_private_module():
    class Naming(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    modules = set()
    reopened = [pickle.loads(path.read_bytes()) for path in PICKLES]
    undecided = cf.solve_many([cf.deal(1)], max_nodes=1)
    for value in *surface.samples().values(), *reopened, undecided:
        Naming(io.BytesIO(pickle.dumps(value))).load()
    assert {name for name in modules if name.startswith("canfield")} == {"canfield"}


def test_every_public_class_has_a_sample():
    classes = {name for name in cf.__all__ if isinstance(getattr(cf, name), type)}
    assert {type(sample).__name__ for sample in surface.samples().values()} == classes
