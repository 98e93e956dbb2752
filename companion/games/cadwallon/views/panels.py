"""The status line, and the state of the table for phones and the menu."""

from companion.engine.phrase import Phrase
from companion.engine.views import Big, Page, Rows, Viewer
from companion.games.cadwallon.components import ACTION_POINTS, Treasure
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState, Place, Thief
from companion.games.cadwallon.views.narration import action_points


def status(state: CadwallonState, options: Options) -> str:
    ledger = state.ledger
    if state.counting:
        return f"Final count: {options.players[ledger.turn]}"
    if state.opening:
        return f"Adventure {options.adventure}"
    name = options.players[ledger.turn]
    if gang := state.rival(ledger.turn):
        doing, brief = f"has {action_points(state.turn.points)}", gang.heading.upper()
    elif not state.guided:
        doing, brief = f"has {action_points(state.turn.points)}", f"{state.turn.points}AP"
    elif state.turn.begun:
        doing = brief = "acts"
    else:
        doing, brief = "draws a card", "draws"
    full = f"Round {ledger.round} of {options.rounds}: {name} {doing}"
    # Two digits of rounds would not leave the OLED room for the alarm.
    number = f"R{ledger.round}/{options.rounds}" if options.rounds < 10 else f"R{ledger.round}"
    if state.alarm:
        return Phrase(f"{full}. Alarm!", short=f"{number} {name} {brief} ALARM")
    return Phrase(full, short=f"{number} {name} {brief}")


def load(thief: Thief) -> str:
    if not thief.load:
        return "no treasure"
    return Phrase(_labels(thief), short=", ".join(thief.load))


def _labels(thief: Thief) -> str:
    return ", ".join(treasure.label.lower() for treasure in thief.load)


def panels(state: CadwallonState, viewer: Viewer, options: Options) -> list[Page]:
    seats = sorted({thief.seat for thief in state.thieves}, key=lambda seat: (seat != viewer, seat))
    own = [] if viewer is None else _own(state, viewer)
    return [*own, *(_gang(state, seat, options) for seat in seats), _district(state, options)]


def purse(state: CadwallonState, seat: int) -> Page:
    return Page("Your ducats", (Big(str(state.ledger.scores[seat])),), key="ducats")


def _own(state: CadwallonState, seat: int) -> list[Page]:
    if state.guided or state.ledger.over or seat in state.out:
        return []
    points = state.turn.points if seat == state.ledger.turn else ACTION_POINTS
    return [Page("Your gang", (Rows((("Action points", str(points)),)),), key="gang.own")]


def _gang(state: CadwallonState, seat: int, options: Options) -> Page:
    def where(thief: Thief) -> str:
        if thief.place is not Place.DISTRICT:
            return f" ({'out' if thief.place is Place.ESCAPED else 'caught'})"
        if thief.held:
            return " (held)"
        return " (done)" if thief.character in state.turn.activated[:-1] else ""

    gang = options.rivals.get(seat) or options.gangs[seat]
    rows = [
        (
            thief.name + where(thief),
            Phrase(_labels(thief) or "-", short=" ".join(thief.load) or "-"),
        )
        for thief in state.thieves
        if thief.seat == seat
    ]
    return Page(f"{options.players[seat]}: {gang.title()}", (Rows(tuple(rows)),), key="gang")


def _district(state: CadwallonState, options: Options) -> Page:
    rows = [
        ("Round", f"{state.ledger.round} of {options.rounds}"),
        ("Alarm", "sounded" if state.alarm else f"round {options.alarm}"),
        *([("Treasury", str(state.treasury))] if options.has_treasury else []),
    ]
    if not state.guided:
        rows.append(("Chests left", str(sum(map(state.in_chests, Treasure)))))
    return Page(f"Adventure {options.adventure}", (Rows(tuple(rows)),), key="district")
