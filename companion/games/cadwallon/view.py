"""What each viewer sees. A gang's ducats are its own until the end, unless the table opens them."""

from companion.engine.dice import D6
from companion.engine.rules import Step
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text, Viewer
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.components import (
    ACTION_POINTS,
    LEFT_BEHIND,
    VALUABLES,
    Treasure,
    haul_worth,
)
from companion.games.cadwallon.state import City, Place, Thief
from companion.games.cadwallon.terms import Terms

_DICE_TO_A_ROW = 3


def status(state: City, terms: Terms) -> str:
    ledger = state.ledger
    if state.counting:
        return f"Final count: {terms.names[ledger.turn]}"
    if state.opening:
        return f"Adventure {terms.adventure}"
    track = f"R{ledger.round}" + f"/{terms.rounds}" * (terms.rounds < 10)
    step = "acts" if state.turn.begun else "draws"
    phase = step if state.guided else f"{state.turn.points}AP"
    return f"{track} {terms.names[ledger.turn]} {phase}" + " ALARM" * state.alarm


def load(thief: Thief) -> str:
    return ", ".join(thief.load) or "no treasure"


def panels(state: City, viewer: Viewer, terms: Terms) -> list[Page]:
    own = [] if viewer is None else [_own(state, viewer)]
    seats = sorted(state.seats, key=lambda seat: seat != viewer) if state.thieves else []
    return [*own, *(_gang(state, seat, terms) for seat in seats), _district(state, terms)]


def _own(state: City, seat: int) -> Page:
    rows = [("Ducats", str(state.ledger.scores[seat]))]
    if not (state.guided or state.ledger.over or seat in state.out):
        points = state.turn.points if seat == state.ledger.turn else ACTION_POINTS
        rows.append(("Action points", str(points)))
    return Page("Your gang", (Rows(tuple(rows)),))


def _gang(state: City, seat: int, terms: Terms) -> Page:
    def where(thief: Thief) -> str:
        if thief.place is not Place.DISTRICT:
            return f" ({'out' if thief.place is Place.ESCAPED else 'caught'})"
        return " (done)" * (thief.character in state.turn.activated[:-1])

    rows = [(t.name + where(t), " ".join(t.load) or "-") for t in state.thieves if t.seat == seat]
    return Page(f"{terms.names[seat]}: {terms.gangs[seat].title()}", (Rows(tuple(rows)),))


def _district(state: City, terms: Terms) -> Page:
    rows = [
        ("Round", f"{state.ledger.round} of {terms.rounds}"),
        ("Alarm", "sounded" if state.alarm else f"round {terms.alarm}"),
        *([("Treasury", str(state.treasury))] if terms.has_treasury else []),
    ]
    if not state.guided:
        rows.append(("Chests left", str(sum(map(state.in_chests, Treasure)))))
    return Page(f"Adventure {terms.adventure}", (Rows(tuple(rows)),))


def fight_page(fight: m.Fight) -> Page:
    sides = (fight.attack, fight.defence)
    roles = ("militia", "thief") if fight.fighters == "militia" else ("attacker", "defender")
    names = [each.title() for each in fight.thieves or roles]
    high, low = sorted((side.score for side in sides), reverse=True)
    title = f"{names[fight.result == 'lost']} wins " + (
        "the tie" if high == low else f"{high} to {low}"
    )
    if any(len(side.faces) > _DICE_TO_A_ROW for side in sides):
        rows = ((name, " ".join(map(str, s.faces))) for name, s in zip(names, sides, strict=True))
        dice: tuple[Part, ...] = (Rows(tuple(rows)),)
    else:
        dice = tuple(_dice(side) for side in sides)
    plus = [
        f"{who} {s.plus.bonus:+}"
        for who, s in zip(("Attack", "defence"), sides, strict=True)
        if s.plus
    ]
    return Page(title, (*dice, Text(", ".join(plus).capitalize() or "Top row: the attacker")))


def _dice(side: m.Side) -> Dice:
    best = side.faces.index(max(side.faces))
    return Dice(tuple(Rolled(D6, face, at == best) for at, face in enumerate(side.faces)))


def recap(step: Step[City], terms: Terms) -> list[Page]:
    move, after = step.move, step.after
    if isinstance(move, m.First) and after.first_rolls:
        return [_first_page(after, terms)]
    if isinstance(move, m.Fight) and not move.thieves:
        return [fight_page(move)]
    if after.alarm and not step.before.alarm:
        steps = ("Portcullises: see sheet", f"Get out by round {terms.rounds},", "or pay 3 a thief")
        return [Page(f"Round {after.ledger.round}", (Big("ALARM!"), *map(Text, steps)))]
    return []


def _first_page(state: City, terms: Terms) -> Page:
    totals = {
        name: ", ".join(str(sum(roll.dice)) for roll in state.first_rolls if roll.seat == seat)
        for seat, name in enumerate(terms.names)
    }
    parts = (Rows(tuple(totals.items())), Text("Take turns to deploy"))
    return Page(f"{terms.names[state.first]} starts", parts)


def result(state: City, terms: Terms) -> list[Page]:
    if not state.before_count:
        rows = tuple(zip(terms.names, map(str, state.ledger.scores), strict=True))
        return [Page("Ducats so far", (Rows(rows),))]
    return [_sum(state, count, terms) for count in sorted(state.counts, key=lambda c: c.seat)]


def _sum(state: City, count: m.Count, terms: Terms) -> Page:
    ducats, total = state.before_count[count.seat], state.ledger.scores[count.seat]
    hauls = [haul_worth(t for t in count.treasures if t is kind) for kind in VALUABLES]
    parts = "+".join(str(value) for value in hauls if value)
    penalty = LEFT_BEHIND * count.left_behind
    rows = (
        ("Ducats", str(ducats)),
        (f"Loot {parts}" if "+" in parts else "Loot", f"+{sum(hauls)}"),
        (f"{count.left_behind} left behind", f"-{penalty}" if penalty else "0"),
        ("Total" if ducats + sum(hauls) >= penalty else "Total, at least 0", str(total)),
    )
    return Page(f"{terms.names[count.seat]}'s count", (Rows(rows, total=True),))
