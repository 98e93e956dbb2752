from pathlib import Path

import click

from companion.cli._options import data_option
from companion.cli._saves import put, saves_in
from companion.engine.errors import Refusal
from companion.store.save import Summary
from companion.store.saves import Saves
from companion.store.sharing import bgstats_link, spreadsheet


@click.command("export")
@click.option("--last", is_flag=True, help="The game most recently played or imported.")
@click.option("--all", "every", is_flag=True, help="Every game, oldest first.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["record", "bgstats", "csv"], case_sensitive=False),
    default="record",
    show_default=True,
)
@data_option
def command(last: bool, every: bool, form: str, data: Path) -> None:
    """Print saved games as records, as BG Stats links or for a spreadsheet."""
    if last == every:
        raise click.UsageError("Give either --last or --all")
    with saves_in(data, writing=False) as saves:
        # A play log takes finished games, unless one is asked for by itself.
        plays = [_latest(saves, data)] if last else _all(saves, finished=form == "bgstats")
        if form == "csv":
            put(spreadsheet(plays, saves.games), end="")
        else:
            opened = filter(None, (saves.load_if_sound(play.id) for play in plays))
            for index, save in enumerate(opened):
                if form == "bgstats":
                    put(bgstats_link(save))
                else:
                    put("\n" * bool(index) + save.record().text(), end="")
    if every and saves.notices:
        raise Refusal("Not every game could be exported")


def _latest(saves: Saves, data: Path) -> Summary:
    latest = next(saves.each_summary(), None)
    if latest:
        saves.load_if_sound(latest.id)
    if saves.notices:  # An older game would pass for the one that was asked for.
        raise Refusal("The latest game cannot be exported")
    if not latest:
        raise Refusal(f"There is no saved game in {data}")
    return latest


def _all(saves: Saves, *, finished: bool) -> list[Summary]:
    with saves.database.reading():  # One view, or a game being played could move past the pages.
        return list(saves.each_summary(over=finished or None))[::-1]
