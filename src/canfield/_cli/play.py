"""`canfield play`."""

from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlencode

import click

from canfield._cli.options import Given, Start, shared_options
from canfield._cli.output import warn
from canfield._errors import InputError
from canfield._solver.game import playable
from canfield._support.extras import require_extra

_PORT, _FOLDER = click.IntRange(0, 65535), click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("source", metavar="[SEED|FILE]", required=False)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=_PORT, default=8052, show_default=True, help="0 takes any free one.")
@click.option("--no-browser", is_flag=True, help="Don't open the page.")
@click.option("--data", type=_FOLDER, metavar="DIR", help="Keep games and accounts here.")
@click.option("--origin", metavar="URL", help="The address of a proxy that serves the table.")
@shared_options(limits=False, as_json=False)
def play(given: Given, source: str | None, host: str, origin: str | None, **options: Any) -> None:
    """Play in your browser, with the solver beside you.

    FILE holds a position, as for solve. DIR is your settings folder by default.

    \b
    Examples:
      canfield play
      canfield play deal.txt --rules demon --passes 3
      canfield play --port 9000 --no-browser --data club --origin https://cards.example.org
    """
    require_extra("play")
    import webbrowser

    from canfield._web.app import listen, make_server
    from canfield._web.calls import Services
    from canfield._web.guard import Site

    site, address = Site.of(host, origin), _address_of(source, given)
    folder = options["data"] or Path(click.get_app_dir("canfield"))
    with listen(host, options["port"]) as listener, closing(Services(site, folder)) as services:
        if copy := services.database.old_copy:
            warn(
                f"the records were upgraded, and older versions can't open them; {copy} is a copy "
                "of them as they were, accounts included, so remove it once you won't go back"
            )
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        if not (site.is_loopback or site.is_secure):
            warn("others can reach this table, and without a TLS proxy passwords travel in clear")
        with suppress(KeyboardInterrupt):
            where = f"{origin} and its proxy should pass requests to {url}" if origin else url
            click.echo(f"The table is at {where}")
            click.echo(f"Records are kept in {folder}. Press Ctrl-C to stop.")
            page = (origin or url).rstrip("/") + address if address else origin or url
            if address:
                click.echo(f"Your game is at {page}")
            if not options["no_browser"]:  # some browsers don't return until they are closed
                Thread(target=webbrowser.open, args=[page], daemon=True).start()
            make_server(services).run([listener])


def _address_of(source: str | None, given: Given) -> str:
    """As the page reads it. It is empty if neither a deal nor rules were given."""
    from canfield._web.games import RuleChoice

    path, deal, rules = "/", {}, given.terms.stated_rules
    if source is not None:
        start = Start(source, given.terms)
        position, rules = playable(start.position, given.terms)
        if start.seed is None:
            deal = {"position": position.to_text()}
        else:
            path, deal = f"/seed/{start.seed}", {"scheme": given.terms.scheme}
    elif "scheme" in given.terms.stated:
        raise InputError("--scheme needs a seed")
    if rules is None:
        return ""
    choice = RuleChoice.of(rules)
    changes = {name: str(value).lower() for name, value in choice.changed.items()}
    return f"{path}?{urlencode({'rules': choice.preset, 'draw': choice.draw, **changes, **deal})}"
