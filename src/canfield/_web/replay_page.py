"""A line of play as one page that needs no server."""

import html
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from string import Template

from canfield import Move, Position, Rules
from canfield._web.game.views import replay

PAGE = Path(__file__).parent / "page"

_STYLES = ("base.css", "board.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def replay_page(position: Position, moves: Iterable[Move], rules: Rules, *, caption: str) -> str:
    style = "".join(map(_read, _STYLES))
    script = _joined_with_imports("standalone.js", set())
    return Template(_read("standalone.html")).substitute(
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        caption=html.escape(caption),
        style=f"<style>{style}</style>",
        script=f'<script type="module">{script}</script>',
        replay=html.escape(
            json.dumps(replay(position, moves, rules), separators=(",", ":")), False
        ),
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _joined_with_imports(name: str, joined: set[str]) -> str:
    """A module after those that it imports, in one scope. So their names must all differ."""
    if name in joined:
        return ""
    joined.add(name)
    source = _read(name)
    imported = [_joined_with_imports(other, joined) for other in _IMPORT.findall(source)]
    return "".join([*imported, _EXPORT.sub("", _IMPORT.sub("", source))])


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
