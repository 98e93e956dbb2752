"""What this table usually does: who plays, at which level, by which rules, with whose dice."""

from collections.abc import Iterable
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.names import check_names, fold
from companion.engine.setup import Setup
from companion.store.saves import Saves

DEFAULT_NAMES = tuple(f"Player {number}" for number in range(1, 7))
MAX_PLAYERS = 30


class Habits:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self.reader_attached = False

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who has been named, in the order in which they last sat."""
        return tuple(self._saves.preference("players", []))

    def name_players(self, names: Iterable[str]) -> None:
        checked = check_names(names)
        if len(checked) > MAX_PLAYERS:
            raise Malformed(f"The companion remembers up to {MAX_PLAYERS} players")
        self._saves.prefer("players", list(checked))

    def seated(self, count: int | None = None, first: Iterable[str] = ()) -> tuple[str, ...]:
        names: dict[str, str] = {}
        named = (*first, *self.players)
        taken = len(set(map(fold, named)))  # The first unnamed seat after Ann's is Player 2's.
        for name in (*named, *DEFAULT_NAMES[taken:], *DEFAULT_NAMES):
            names.setdefault(fold(name), name)
        return tuple(names.values())[:count]

    @property
    def real_dice(self) -> bool:
        """Until the owner chooses, a dice reader means that they want to roll."""
        return bool(self._saves.preference("real_dice", self.reader_attached))

    def use_real_dice(self, real: bool) -> None:
        self._saves.prefer("real_dice", real)

    def setup(self, game: Game) -> Setup:
        """The set-up to offer, with every house rule, whether or not it applies at this count."""
        usual: dict[str, Any] = self._saves.preference(f"setup.{game.key}", {})
        count = usual.get("seats", len(self.players))
        count = min(max(count, game.seats[0]), game.seats[-1])
        rules = {
            rule.key: usual[rule.key] if usual.get(rule.key) in rule.choices else rule.default
            for rule in game.house_rules
        }
        return Setup(self.seated(count), Track(usual.get("track", Track.GUIDE)), rules)

    def remember(self, game: Game, setup: Setup) -> None:
        usual = {**setup.terms, "seats": len(setup.players), "track": setup.track.value}
        self._saves.prefer(f"setup.{game.key}", usual)
        named = [n for n in self.seated(first=setup.players) if n not in DEFAULT_NAMES]
        self.name_players(named[:MAX_PLAYERS])
