"""What this table usually does: who plays, on which track, by which rules, with whose dice."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.names import fold
from companion.engine.setup import Level, Setup
from companion.store.identity import is_unnamed
from companion.store.saves.games import Saves
from companion.store.saves.people import MAX_LISTED
from companion.table.notes import Notes

DEFAULT_NAMES = tuple(f"Player {number}" for number in range(1, 7))
MAX_PLAYERS = MAX_LISTED


def bot_name(index: int, people: Iterable[str]) -> str:
    """The name of a table's first, second or later bot, which none of these people has."""
    taken = set(map(fold, people))
    names = (f"Bot {number}" for number in range(1, len(taken) + index + 2))
    return [name for name in names if fold(name) not in taken][index]


class Preferences:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self.reader_attached = False
        self.notes: Notes | None = None
        """Those of the game in play."""

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who has been named, in the order in which they last sat."""
        return tuple(person.name for person in self._saves.people.listed())

    def name_players(self, names: Iterable[str]) -> None:
        self._saves.people.list_by_name(names)

    def seated(self, count: int | None = None, first: Iterable[str] = ()) -> tuple[str, ...]:
        names: dict[str, str] = {}
        named = (*first, *self.players)
        taken = len(set(map(fold, named)))  # The first unnamed seat after Ann's is Player 2's.
        for name in (*named, *DEFAULT_NAMES[taken:], *DEFAULT_NAMES):
            names.setdefault(fold(name), name)
        return tuple(names.values())[:count]

    def around(self, seats: int, bots: Mapping[int, Level]) -> tuple[str, ...]:
        """The usual people, in the seats that these bots leave free."""
        people = iter(everyone := self.seated())
        return tuple(
            bot_name(sorted(bots).index(seat), everyone) if seat in bots else next(people)
            for seat in range(seats)
        )

    @property
    def real_dice(self) -> bool:
        """Until the owner chooses, a dice reader means that they want to roll."""
        if self.notes and self.notes.now.real_dice is not None:
            return self.notes.now.real_dice
        return bool(self._saves.preference("real_dice", self.reader_attached))

    def use_real_dice(self, real: bool) -> None:
        self._saves.prefer("real_dice", real)
        if self.notes:
            self.notes.change(real_dice=real)

    def note_dice(self) -> None:
        """Once it is known whose dice they are, that stays with the game, reader or no reader."""
        if self.notes and self.notes.now.real_dice is None:
            chosen = self._saves.preference("real_dice", self.reader_attached or None)
            self.notes.change(real_dice=None if chosen is None else bool(chosen))

    def taught(self, name: str, game: str) -> list[str]:
        """The lessons that someone has had. Unnamed seats count as one person."""
        keys = self._saves.preference(self._taught_key(name, game), [])
        return keys if isinstance(keys, list) else []

    def set_taught(self, name: str, game: str, keys: list[str]) -> None:
        self._saves.prefer(self._taught_key(name, game), keys)

    def _taught_key(self, name: str, game: str) -> str:
        person = self._saves.people.named(name)
        return f"taught.{game}.{person.id if person else 'table'}"

    def setup(self, game: Game) -> Setup:
        """The set-up to offer, with every house rule, whether or not it applies at this count."""
        usual: dict[str, Any] = self._saves.preference(f"setup.{game.key}", {})
        count = usual.get("seats", len(self.players))
        count = min(max(count, game.seats[0]), game.seats[-1])
        rules = {
            rule.key: usual[rule.key] if usual.get(rule.key) in rule.choices else rule.default
            for rule in game.house_rules
        }
        bots = {seat: Level(level) for seat, level in usual.get("bots", []) if level in game.bots}
        return Setup(self.around(count, bots), Track(usual.get("track", Track.GUIDE)), rules, bots)

    def remember(self, game: Game, setup: Setup) -> None:
        seats = {"seats": len(setup.players), "bots": list(setup.bots.items())}
        usual = {**setup.terms, **seats, "track": setup.track.value}
        self._saves.prefer(f"setup.{game.key}", usual)
        named = [n for n in self.seated(first=setup.people) if not is_unnamed(n)]
        self.name_players(named[:MAX_PLAYERS])
