"""The status line, the panels, the pages on what just happened, and the final sums."""

from companion.engine.dice import D6
from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text, Viewer
from companion.games.cadwallon import moves
from companion.games.cadwallon.components import (
    ACTION_POINTS,
    CHEST_BASE,
    LEFT_BEHIND,
    VALUABLES,
    Treasure,
    chest_pay,
    haul_worth,
)
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState, Place, Thief
from companion.games.cadwallon.views import rival_turn
from companion.games.cadwallon.views.narration import action_points

# The status line, and the state of the table for phones and the menu.


def status(state: CadwallonState, options: Options) -> str:
    ledger = state.ledger
    if state.counting:
        return f"Final count: {options.players[ledger.turn]}"
    if state.opening:
        return f"Adventure {options.adventure}"
    name = options.players[ledger.turn]
    if (gang := state.rival(ledger.turn)) and not state.turn.begun:
        doing, brief = "is next", "next"  # Its points and its direction come with its first line.
    elif gang:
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
    own = [] if viewer is None else _own_panel(state, viewer)
    return [
        *own,
        *(_gang_panel(state, seat, options) for seat in seats),
        _district_panel(state, options),
    ]


def purse(state: CadwallonState, seat: int) -> Page:
    return Page("Your ducats", (Big(str(state.ledger.scores[seat])),), key="ducats")


def _own_panel(state: CadwallonState, seat: int) -> list[Page]:
    if state.guided or state.ledger.over or seat in state.out:
        return []
    points = state.turn.points if seat == state.ledger.turn else ACTION_POINTS
    return [Page("Your gang", (Rows((("Action points", str(points)),)),), key="gang.own")]


def _gang_panel(state: CadwallonState, seat: int, options: Options) -> Page:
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


def _district_panel(state: CadwallonState, options: Options) -> Page:
    rows = [
        ("Round", f"{state.ledger.round} of {options.rounds}"),
        ("Alarm", "sounded" if state.alarm else f"round {options.alarm}"),
        *([("Treasury", str(state.treasury))] if options.has_treasury else []),
    ]
    if not state.guided:
        rows.append(("Chests left", str(sum(map(state.in_chests, Treasure)))))
    return Page(f"Adventure {options.adventure}", (Rows(tuple(rows)),), key="district")


# Pages on what just happened: a rolled fight, the roll for first player, the alarm.


_DICE_TO_A_ROW = 3
_RIVAL_PORTCULLIS = Phrase(
    "Any that the rival places shuts the open exit nearest to your most laden thief",
    short="Rival's: nearest to you",
)
_TOP_ROW = Phrase("The attacker's dice are on top", "Top row: the attacker", spoken="")


def fight_page(fight: moves.Fight) -> Page:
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
        dice = tuple(side_dice(side) for side in sides)
    plus = [
        f"{who} {s.plus.bonus:+}"
        for who, s in zip(("Attack", "defence"), sides, strict=True)
        if s.plus
    ]
    return Page(
        title,
        (*dice, Text(", ".join(plus).capitalize() or _TOP_ROW)),
        key="fight.result",
    )


def side_dice(side: moves.Side) -> Dice:
    best = side.faces.index(max(side.faces))
    return Dice(tuple(Rolled(D6, face, index == best) for index, face in enumerate(side.faces)))


def recap(step: Step[CadwallonState], options: Options) -> list[Page]:
    return [*rival_turn.recap(step, options), *_recap(step, options)]


def _recap(step: Step[CadwallonState], options: Options) -> list[Page]:
    move, after = step.move, step.after
    if isinstance(move, moves.First):
        rolled = [_first_page(after, options)] if after.first_rolls else []
        return [*rolled, *rival_turn.deployment(after, options)]
    if isinstance(move, moves.Fight) and not move.thieves:
        return [fight_page(move)]
    if after.alarm and not step.before.alarm:
        steps = (
            Phrase(
                "Place the portcullises as the Adventure sheet shows",
                short="Portcullises: see sheet",
            ),
            Phrase(
                f"Get out by round {options.rounds}, or pay 3 ducats for each thief left behind",
                short=f"Get out by round {options.rounds},\nor pay 3 a thief",
            ),
        )
        lines = (steps[0], *([_RIVAL_PORTCULLIS] if after.rivals else []), steps[1])
        title, heading = f"Round {after.ledger.round}", status(after, options)
        return [Page(title, (Big("ALARM!"), *map(Text, lines)), key="alarm", heading=heading)]
    return []


def _first_page(state: CadwallonState, options: Options) -> Page:
    totals = {
        name: ", ".join(str(sum(roll.dice)) for roll in state.first_rolls if roll.seat == seat)
        for seat, name in enumerate(options.players)
    }
    parts = (
        Rows(tuple(totals.items())),
        Text(Phrase("Take turns to deploy a figure", "Take turns to deploy")),
    )
    return Page(f"{options.players[state.first]} starts", parts, key="first.result")


# Each gang's sum in a finished game.


def result(state: CadwallonState, options: Options) -> list[Page]:
    if not state.before_count:
        rows = tuple(zip(options.players, map(str, state.ledger.scores), strict=True))
        return [Page("Ducats so far", (Rows(rows),), key="result.so-far")]
    return [
        _count_page(state, count, options) for count in sorted(state.counts, key=lambda c: c.seat)
    ]


def _count_page(state: CadwallonState, count: moves.Count, options: Options) -> Page:
    ducats, total = state.before_count[count.seat], state.ledger.scores[count.seat]
    hauls = [haul_worth(t for t in count.treasures if t is kind) for kind in VALUABLES]
    parts = "+".join(str(value) for value in hauls if value)
    penalty = LEFT_BEHIND * count.left_behind
    loot = f"Loot {parts}" if "+" in parts else "Loot"
    fine = Phrase(f"-{penalty}", spoken=f"minus {penalty}")
    gold, dice = (
        chest_pay(count.chest_dice),
        " ".join(f"{d}+{CHEST_BASE}" for d in count.chest_dice),
    )
    chests = (Phrase(f"Chests {dice}", spoken="Chests"), Phrase(f"+{gold}", spoken=str(gold)))
    rows = (
        ("Ducats", str(ducats)),
        *([chests] if gold else []),
        (Phrase(loot, spoken="Loot"), Phrase(f"+{sum(hauls)}", spoken=str(sum(hauls)))),
        (f"{count.left_behind} left behind", fine if penalty else "0"),
        ("Total" if ducats + gold + sum(hauls) >= penalty else "Total, at least 0", str(total)),
    )
    return Page(
        f"{options.players[count.seat]}'s count", (Rows(rows, total=True),), key="result.count"
    )
