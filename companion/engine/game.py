"""A game as it is registered: its name, its options, and how to get its referee."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.engine.box import Box, BoxField, CardKind
from companion.engine.grammar import either
from companion.engine.prompts import Dialogue
from companion.engine.referee import Referee
from companion.engine.setup import BadHeader, HouseRule, Setup


@dataclass(frozen=True)
class Game:
    key: str
    title: str
    short_title: str
    """At most nine characters, for the pad."""
    bgg_id: int
    seats: range
    referee: Callable[[Setup, Box], Referee[Any]]
    """Raises BadHeader for a set-up that the rules do not allow."""
    house_rules: Sequence[HouseRule] = ()
    headers: Sequence[str] = ()
    """The game's own header keys, beside its house rules."""
    prepare: Callable[[Setup, Box], Dialogue[Mapping[str, str]]] | None = None
    """Asks for those headers before a new game, or takes them from the box."""
    box_fields: Sequence[BoxField] = ()
    check_box: Callable[[Box], None] = lambda box: None
    """Refuses values that are each allowed, but that do not go together."""
    cards: Sequence[CardKind] = ()
    has_dice: bool = True

    def rules_for(self, players: int) -> list[HouseRule]:
        return [rule for rule in self.house_rules if players in rule.seats]

    def complete(self, setup: Setup) -> Setup:
        """The set-up, checked, and naming every house rule that it is played under."""
        if (count := len(setup.players)) not in self.seats:
            span = f"{self.seats[0]} to {self.seats[-1]}"
            raise BadHeader("players", f"{self.title} is for {span} players, not {count}")
        rules = {rule.key: rule for rule in self.house_rules}
        for key, value in setup.terms.items():
            if key in rules and value not in rules[key].choices:
                raise BadHeader(key, f"{key} is {either(rules[key].choices)}, not {value[:24]}")
            if key in rules and count not in rules[key].seats and value != rules[key].default:
                raise BadHeader(key, f"{key} is no house rule at this number of players")
            if key not in rules and key not in self.headers:
                known = either(["game", "players", "track", *self.headers, *rules])
                raise BadHeader(key, f"{key[:24]} is not a header of this game: use {known}")
        defaults = {rule.key: rule.default for rule in self.rules_for(count)}
        return replace(setup, terms={**defaults, **setup.terms})
