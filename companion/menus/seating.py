"""Who plays: how many, and a person or a bot for each seat."""

from dataclasses import replace

from companion.engine.game import Game
from companion.engine.names import OPPONENTS
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Name, Pad
from companion.engine.setup import Level, Setup
from companion.table.preferences import DEFAULT_NAMES, Preferences, bot_names


def label(game: Game, setup: Setup) -> str:
    if _is_solo(game, setup):
        return "Players: solo"
    bots = f" + {len(setup.bots)} bot{'s' * (len(setup.bots) > 1)}" if setup.bots else ""
    return f"Players: {len(setup.people)}{bots}"


def names(setup: Setup) -> str:
    return ", ".join(
        f"{name} ({setup.bots[seat]})" if seat in setup.bots else name
        for seat, name in enumerate(setup.players)
    )


def ask(preferences: Preferences, game: Game, setup: Setup) -> Dialogue[Setup]:
    offered = [1] * game.has_automa + list(game.seats)
    counts = [Choice("Solo" if count == 1 else f"{count} players", count) for count in offered]
    start = 0 if _is_solo(game, setup) else offered.index(len(setup.players))
    count = yield from Choose("How many?", counts, start, key="new.count", listed=True)
    people = preferences.seated(first=setup.people)
    people = preferences.seated(max(count, len(people)), setup.people)
    seats = yield from _seats(preferences, game, count, people)
    if count == 1 and game.has_automa:
        seats += [(yield from _level(game))] * (game.seats[0] - 1)
    bots = {seat: level for seat, level in enumerate(seats) if isinstance(level, Level)}
    sitting = [name for seat, name in enumerate(seats) if seat not in bots]
    named = dict(zip(bots, bot_names(game.bot_names, len(bots), sitting), strict=True))
    players = tuple(named.get(seat, name) for seat, name in enumerate(seats))
    return replace(setup, players=players, bots=bots)


def _is_solo(game: Game, setup: Setup) -> bool:
    fewest = len(setup.players) == game.seats[0]
    return setup.solo or (game.has_automa and fewest and len(setup.people) == 1)


def _seats(
    preferences: Preferences, game: Game, count: int, people: tuple[str, ...]
) -> Dialogue[list[str]]:
    """A name for each seat, or a bot's level."""
    if not (preferences.players or (game.bots and count > 1)):
        ways = [Choice("No names", False, Pad.OK), Choice("Name them", True, Pad.RIGHT)]
        if not (yield from Choose("Who plays?", ways, key="new.names")):
            return list(preferences.seated(count))
    seats: list[str] = []
    for seat in range(count):
        sitting = [name for name in seats if not isinstance(name, Level)]
        free = [name for name in people if name not in sitting]
        choices: list[Choice[str]] = [Choice(name, name, tap=f"player={name}") for name in free]
        if sitting or seat < count - 1:  # Somebody has to be there to move the cardboard.
            choices[1:1] = [Choice(f"Bot: {each}", each, key=f"bot-{each}") for each in game.bots]
        choices.append(Choice("A new name", "", key="new-name"))  # One press up from the top.
        question = f"Seat {seat + 1}, clockwise?" if count > 1 else "Who plays?"
        chosen = yield from Choose(question, choices, key="new.seat", listed=True)
        if not chosen:
            taken = (*sitting, *DEFAULT_NAMES, *OPPONENTS)
            chosen = yield from Name("Name?", preferences.players, taken, key="new.name")
        seats.append(chosen)
    return seats


def _level(game: Game) -> Choose[Level]:
    (name,) = bot_names(game.bot_names, 1, ())
    question = Phrase(f"How well does {name} play?", short="Your opponent?")
    levels = [Choice(level.title(), level) for level in game.bots]
    return Choose(question, levels, key="new.level", listed=True)
