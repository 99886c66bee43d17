"""What the package offers to programs, as plain data: names, commands, routes and pickles."""

import enum
import inspect

import click
import numpy as np

import canfield as cf
from canfield._cli import main
from support.tables import FIRST, PASSWORD, thrown_game

SPECIAL_METHODS = {"__bool__", "__len__", "__str__", "_repr_svg_"}


def python_names():
    """Each public name with its parameters, and each class with its bases and members."""
    found = {}
    for name in cf.__all__:
        value = getattr(cf, name)
        found[name] = {"parameters": parameters_of(value)}
        if inspect.isclass(value):
            found[name]["bases"] = [base.__name__ for base in value.__mro__[1:]]
            found[name]["members"] = members_of(value)
    return found


def members_of(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("canfield")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {
        name: parameters_of(getattr(cls, name, None))
        for name in sorted(names)
        if not name.startswith("_") or name in SPECIAL_METHODS
    }


def parameters_of(value):
    has_no_signature = inspect.isclass(value) and issubclass(value, Exception | enum.Enum)
    if has_no_signature or not callable(value):
        return []
    return [
        {
            "name": each.name,
            "kind": each.kind.name,
            "default": None if each.default is each.empty else repr(each.default),
        }
        for each in inspect.signature(value).parameters.values()
        if not each.name.startswith("_")
    ]


def commands():
    """For each command, its arguments by place and its options by each spelling."""
    found = {}
    for name, command in {"": main, **main.commands}.items():
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        found[name] = {
            f"argument {place}": {"required": each.required}
            for place, each in enumerate(arguments, start=1)
        }
        for option in (each for each in command.params if isinstance(each, click.Option)):
            facts = option.to_info_dict()
            for spelling in (*option.opts, *option.secondary_opts):
                found[name][spelling] = {
                    "required": option.required,
                    "takes_a_value": not option.is_flag,
                    "default": facts["default"] or None,
                    "choices": list(facts["type"].get("choices", [])),
                }
    return found


def routes(player):
    """The status and the shape of every answer, on a tour that calls each route."""
    found = {}

    def call(method, route, purpose="", **fields):
        path = route.format(game=player.game and player.game["id"], number=1, seed=1)
        if method == "POST" and "{game}" in route:
            fields = {"after": player.game["moves"]} | fields
        given = {"json" if method == "POST" else "params": fields}
        response = player.request(method, path, **given)
        kind = response.headers["content-type"].partition(";")[0]
        answer = response.json() if kind == "application/json" else None
        if answer and isinstance(answer.get("game"), dict):
            player.game = answer["game"]
        found[f"{method} {route} {purpose}".strip()] = {
            "status": response.status_code,
            "type": kind,
            "answer": shape_of(answer),
        }

    for page in "/", "/deal/{number}", "/seed/{seed}", "/page/icon.svg":
        call("GET", page)
    call("GET", "/api/statistics", "as a guest")
    call("POST", "/api/sign-up", name="Tour", password=PASSWORD)
    call("POST", "/api/sign-out")
    call("POST", "/api/sign-in", "with a wrong password", name="Tour", password="a wrong one")
    call("POST", "/api/sign-in", name="Tour", password=PASSWORD)
    player.win()
    call("GET", "/api/statistics")
    call("GET", "/api/leaderboard", rules="canfield", draw=3, number=FIRST.number)
    call("POST", "/api/games", "by number", number=1, rules="demon", draw=1)
    call("POST", "/api/games", "by a far number", number=1_000_000)
    call("POST", "/api/games", "by difficulty", difficulty="easy")
    call("POST", "/api/games", "of any deal", winnable=False, rules="rainfall")
    call("POST", "/api/games", "under unknown rules", rules="klondike")

    seed, moves = thrown_game()
    call("POST", "/api/games", "by seed", seed=str(seed), scheme="canfield", rules="demon")
    call("GET", "/api/me")
    call("GET", "/api/games/{game}")
    call("POST", "/api/games/{game}/hint")
    call("POST", "/api/games/{game}/hint", "that is fair", fair=True)
    call("POST", "/api/games/{game}/solution")
    call("POST", "/api/games/{game}/moves", "that is illegal", move="redeal")
    call("POST", "/api/games/{game}/moves", "from a stale page", move="draw", after=99)
    call("POST", "/api/games/{game}/moves", move=moves[0])
    call("POST", "/api/games/{game}/undo")
    call("POST", "/api/games/{game}/redo")
    player.play(*moves[1:])
    call("POST", "/api/games/{game}/light")
    call("POST", "/api/games/{game}/rewind")
    call("GET", "/api/games")
    call("GET", "/api/games/{game}/replay")
    call("POST", "/api/games/{game}/restart")
    call("POST", "/api/change-password", password=PASSWORD, newPassword=PASSWORD[::-1])
    call("POST", "/api/delete-account", password=PASSWORD[::-1])
    return found


def shape_of(value):
    """The keys of JSON at every depth, and the kinds of its values. A list has its first item's."""
    if isinstance(value, dict):
        return {key: shape_of(item) for key, item in value.items()}
    if isinstance(value, list):
        return {"item": shape_of(value[0])} if value and isinstance(value[0], dict) else "list"
    kinds = {bool: "boolean", int: "number", float: "number", str: "text"}
    return kinds.get(type(value))


def samples():
    """Instances of every public class, by the name of the class and any detail."""
    rules = cf.Rules.preset("rainfall", draw=2)
    game = cf.Game(cf.deal(3), rules=rules)
    for move in [*["draw"] * 17, "redeal", "draw"]:
        game.push(move)
    seed, moves = thrown_game()
    scored = cf.solve_many(range(6), rules="casino", best_score=True, solutions=True, verify=True)
    return {
        "Analysis": cf.analyse(seed, rules="demon"),
        "Batch": cf.solve_many(range(8), rules="demon", max_nodes=300),
        "Batch-of-positions": cf.solve_many([game.position], rules=rules, solutions=True),
        "Batch-of-scores": scored,
        "Batch-of-text-seeds": cf.solve_many(["ms1", 2], scheme="pysol"),
        "CanfieldError": cf.CanfieldError("a message"),
        "Card": cf.Card("TH"),
        "CertificateCheck": cf.check_certificate({}),
        "Chances": cf.chances(1, samples=20),
        "Check": cf.verify(cf.deal(1), "draw redeal"),
        "Checks": cf.check_many([1, 1, 1], [cf.solve(1).moves, "draw redeal", None]),
        "Difficulty": cf.difficulty(1),
        "FairGame": cf.play_fair(1, strength="quick"),
        "FairHint": cf.fair_hint(1),
        "Game": game,
        "IllegalMoveError": cf.IllegalMoveError("a message"),
        "InputError": cf.InputError("a message"),
        "Move": cf.Move("6H-3"),
        "NoCertificateError": cf.NoCertificateError("a message", "nodes"),
        "Position": game.position,
        "ReplayError": cf.ReplayError("a deal", "demon", "a reason"),
        "Result": cf.solve(1),
        "Review": cf.review(seed, moves, rules="demon"),
        "Rules": rules,
        "Score": cf.best_score(0, rules="casino"),
        "Shortest": cf.shortest(6, rules="demon", max_nodes=20_000),
        "StoreWarning": cf.StoreWarning("a message"),
        "Summary": scored.summary(),
        "UndecidedError": cf.UndecidedError("a message"),
        "Verdict": cf.Verdict.LOST,
        "View": game.position.view(),
        "WinnableDeal": next(cf.winnable_deals(difficulty="easy")),
    }


def contents_of(value):
    """All that a program can read of a public object."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {str(key): contents_of(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [contents_of(item) for item in value]
    if isinstance(value, Exception):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    names = [name for name in members_of(type(value)) if not name.startswith("_")]
    members = {name: getattr(value, name) for name in names}
    contents = {name: member for name, member in members.items() if not callable(member)}
    if isinstance(value, cf.Game):
        contents["legal_moves"] = value.legal_moves()
    if isinstance(value, cf.Batch):
        contents |= {"summary": value.summary(), "moves": lines_of(value)}
    if isinstance(value, cf.Checks):
        contents["reasons"] = [value.reason(index) for index in range(len(value))]
    return contents_of(contents)


def lines_of(batch):
    try:
        return [" ".join(batch.moves(index)) for index in range(len(batch))]
    except cf.InputError:  # it kept none
        return None
