"""Who is at the table, for the tools that need to know."""

from contextlib import suppress
from dataclasses import dataclass

from companion.engine.errors import Refusal
from companion.engine.prompts import Choice, Choose, Dialogue, Number
from companion.table.table import Table

PREFERENCE = "tools.company"
MOST_GUESTS = 8


@dataclass(frozen=True)
class Company:
    """The remembered players, less those who are away, and some guests who have no name."""

    away: frozenset[str] = frozenset()
    guests: int = 0

    @staticmethod
    def usual(table: Table) -> "Company":
        match table.saves.preference(PREFERENCE):
            case {"away": list(away), "guests": int(guests)} if 0 <= guests <= MOST_GUESTS:
                return Company(frozenset(map(str, away)), guests)
        return Company(guests=max(0, 2 - len(table.preferences.players)))

    def remember(self, table: Table) -> None:
        if self != Company.usual(table):
            with suppress(Refusal):
                stored = {"away": sorted(self.away), "guests": self.guests}
                table.saves.prefer(PREFERENCE, stored)

    def names(self, table: Table) -> tuple[str, ...]:
        """In a game, they are its people."""
        if table.save:
            return table.save.match.setup.people
        here = [each.name for each in table.saves.people.listed() if each.id not in self.away]
        count = max(1, len(here) + self.guests)
        return (*here, *(f"Player {seat + 1}" for seat in range(len(here), count)))

    def entry(self, table: Table) -> list[Choice[str]]:
        label = f"Players: {len(names := self.names(table))}"
        return [] if table.save else [Choice(label, "players", detail=", ".join(names))]

    def changed(self, table: Table) -> Dialogue["Company"]:
        away, guests, at = self.away, self.guests, 0
        while True:
            choices = [Choice("Done", "done"), Choice(f"Guests: {guests}", "guests")]
            choices += [
                Choice(each.name, each.id, detail="away" if each.id in away else "here")
                for each in table.saves.people.listed()
            ]
            chosen = yield from Choose("Who is here?", choices, at, key="tools.here", listed=True)
            if chosen == "done":
                return Company(away, guests)
            if chosen == "guests":
                guests = yield from Number("Guests?", 0, MOST_GUESTS, guests, key="tools.guests")
                at = 0
            else:
                away, at = away ^ {chosen}, [choice.value for choice in choices].index(chosen)
