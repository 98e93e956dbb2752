"""Pages on what just happened: a rolled fight, the roll for first player, the alarm."""

from companion.engine.dice import D6
from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text
from companion.games.cadwallon import moves
from companion.games.cadwallon.options import Options
from companion.games.cadwallon.state import CadwallonState
from companion.games.cadwallon.views import rival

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
    return [*rival.recap(step, options), *_recap(step, options)]


def _recap(step: Step[CadwallonState], options: Options) -> list[Page]:
    move, after = step.move, step.after
    if isinstance(move, moves.First):
        rolled = [_first_page(after, options)] if after.first_rolls else []
        return [*rolled, *rival.deployment(after, options)]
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
        return [
            Page(f"Round {after.ledger.round}", (Big("ALARM!"), *map(Text, lines)), key="alarm")
        ]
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
