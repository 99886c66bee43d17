"""Checks that an installed `canfield`, whose path is the argument, serves the page and a game."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support import DATA
from support.tables import Player, table_process

SOURCE = Path(__file__).parents[1] / "src" / "canfield" / "_web" / "page"

with (
    TemporaryDirectory() as folder,
    table_process(shutil.copytree(DATA / "table-schema-1", Path(folder, "old")), sys.argv[1:]) as (
        _,
        url,
    ),
    Player(url) as player,
):
    for path in set(SOURCE.iterdir()) - set(SOURCE.glob("*.d.ts")):
        assert player.get(f"/page/{path.name}").content == path.read_bytes(), path.name
    player.sign_up("Installer")
    player.win()
    assert set(player.leaders()) == {"Installer", "Fixture"}
    assert player.read("/me")["offers"]["casino"]["1"]["numbers"]
    player.deal(number=2)
    print(f"The installed table's hint: {player.do('hint')['words']}")
