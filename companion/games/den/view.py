"""What each viewer sees. A Fence's type is public only while the card lies face up."""

from collections.abc import Sequence

from companion.engine.rules import Step
from companion.engine.views import Page, Rows, Text, Viewer
from companion.games.den import help, scoring
from companion.games.den import moves as m
from companion.games.den.components import POWER_SPOTS, ROUNDS, tile_of
from companion.games.den.state import Den, Phase

Names = Sequence[str]
_PAGE_ROWS = 5


def status(state: Den, names: Names) -> str:
    if not state.playing and state.phase is not Phase.CLEANUP:
        return f"Final scoring: {state.phase.value}"
    heading = f"R{state.ledger.round}/{ROUNDS} {state.phase.value}"
    if state.phase is Phase.THIEVING and not state.guided:
        return f"{heading} {names[state.ledger.turn]}"
    return heading


def way(state: Den) -> str:
    return "clockwise" if state.clockwise else "anticlockwise"


def scouting_page(state: Den, names: Names) -> Page:
    steps = (
        "Deal 4 Locations each",
        f"Draft 3, {way(state)}",
        "Spares face up by board" if len(names) == 2 else "Spares under the deck",
        f"Then {names[state.ledger.turn]} starts",
    )
    return Page("Draft Locations", tuple(map(Text, steps)))


def cleanup_page(names: Names, *last: str) -> Page:
    steps = (
        "Take Locations' Thieves",
        "Cards down; spares away" if len(names) == 2 else "Your cards go face down",
        "Spent tokens to supply",
        *last,
    )
    return Page("Clean up", tuple(map(Text, steps)))


def _face_up(sold_in: int, now: Den) -> bool:
    return now.scored or now.ledger.over or (now.playing and sold_in == now.ledger.round)


def panels(state: Den, viewer: Viewer, names: Names) -> list[Page]:
    pages = []
    if state.playing and not state.ledger.over:
        pages += [_round(state, names), _spots(state)]
    if not state.guided:
        pages += _fences(state, viewer, names)
    return [*pages, help.limits(len(names))]


def _round(state: Den, names: Names) -> Page:
    holder = "?" if state.holder is None else names[state.holder]
    passed = [(names[seat], "passed") for seat in sorted(state.round.passed)]
    rows = (("Direction tile", holder), ("Play goes", way(state)), *passed)
    return Page(f"Round {state.ledger.round}", (Rows(rows),))


def _spots(state: Den) -> Page:
    """A guided game hears of the Witch, who scores, but not of the Power tiles."""
    taken = [treasure.title() for treasure in m.Treasure if treasure in state.round.witch]
    witch = Text(f"Witch has: {', '.join(taken) or 'nothing'}")
    if state.guided:
        return Page("Spots taken", (witch,))
    powers = state.round.powers
    tiles = [Text(tile.label) for tile in map(tile_of, powers) if tile]
    count = Text(f"Power tiles: {len(powers)} of {POWER_SPOTS}")
    return Page("Spots taken", (witch, count, *tiles))


def _fences(state: Den, viewer: Viewer, names: Names) -> list[Page]:
    pages = []
    if shown := [sale for sale in state.sales if sale.type and _face_up(sale.round, state)]:
        rows = tuple((names[sale.seat], str(sale.type).title()) for sale in shown)
        pages.append(Page("Fences face up", (Rows(rows),)))
    if viewer is not None:
        counts = [(kind.plural, state.fences(viewer, kind)) for kind in m.FenceType]
        own = tuple((kind, str(count)) for kind, count in counts if count)
        pages.append(Page("Your Fences", (Rows(own) if own else Text("None yet"),)))
    return pages


def narrate(step: Step[Den], now: Den, viewer: Viewer, names: Names) -> str:
    seat = step.before.ledger.turn
    name = names[seat]
    match step.move:
        case m.Fence(kind, prestige):
            known = viewer == seat or _face_up(step.before.ledger.round, now)
            card = kind.title() if known and kind != "none" else "Fence"
            return f"{name}: {card} +{prestige}"
        case m.Witch(treasure, prestige):
            return f"{name}: Witch, {treasure.title()} +{prestige}"
        case m.Gain(seat, prestige, m.Treasure() as treasure):
            return f"{names[seat]}: Witch, {treasure.title()} +{prestige}"
        case m.Gain(seat, prestige):
            return f"{names[seat]} +{prestige}"
        case m.Power() as power:
            return f"{name}: {tile.label if (tile := tile_of(power)) else 'a Power tile'}"
        case m.Pass():
            return f"{name} passes"
        case m.Scouted():
            return "Scouting done"
        case m.Cleanup():
            return "Everyone passed"
        case m.Direction(seat):
            return f"Direction tile to {names[seat]}"
        case m.Bonus(kind, prestige):
            return f"Most {kind.plural} pays {prestige}"
        case m.Most(kind, leader):
            return f"Most {kind.plural}: {'nobody' if leader is None else names[leader]}"
        case m.Scheme(seat, sets, worth):
            return f"{names[seat]}: Scheme +{sets * worth}"
        case m.Tokens(seat, count):
            return f"{names[seat]}'s tokens: {count}"
    return f"{name} {step.move.verb}s"


def recap(step: Step[Den], names: Names) -> list[Page]:
    """Round 3's Cleanup has no line to wait for, and it changes the tokens that break a tie."""
    if isinstance(step.move, m.Pass | m.Cleanup) and step.after.ledger.round == ROUNDS:
        return [] if step.after.playing else [cleanup_page(names, "Then show your Fences")]
    return []


def result(state: Den, names: Names) -> list[Page]:
    scores = state.ledger.scores
    if not state.scored:
        rows = tuple(zip(names, map(str, scores), strict=True))
        return [Page("Prestige so far", (Rows(rows),))]
    schemes = tuple(
        (names[s.seat], f"{s.sets} x {s.worth} = {s.sets * s.worth}" if s.sets else "0")
        for s in sorted(state.schemes, key=lambda scheme: scheme.seat)
    )
    sums = tuple((names[seat], _sum(state, seat)) for seat in state.seats)
    tokens = tuple((names[each.seat], str(each.count)) for each in state.tokens)
    return [
        *_majority_pages(state, names),
        Page("Schemes: sets x worth", (Rows(schemes),)),
        Page("Track+Fences+Scheme", (Rows(sums),)),
        *([Page("Tie: most tokens wins", (Rows(tokens),))] if tokens else []),
    ]


def _sum(state: Den, seat: int) -> str:
    total = state.ledger.scores[seat]
    fences, scheme = scoring.majority_prestige(state, seat), scoring.scheme_prestige(state, seat)
    return f"{total - fences - scheme}+{fences}+{scheme} = {total}"


def _majority_pages(state: Den, names: Names) -> list[Page]:
    won = [
        (f"{most.type.title()} +{state.bonus(most.type)}", names[most.seat])
        for most in state.majorities
        if most.seat is not None
    ]
    if not won:
        return [Page("Most Fences", (Text("Nobody leads any type"),))]
    starts = range(0, len(won), _PAGE_ROWS)
    return [Page("Most Fences", (Rows(tuple(won[at : at + _PAGE_ROWS])),)) for at in starts]
