"""A fight with a rival gang's thief. It rolls first, and the person answers with real dice."""

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.setup import Level
from companion.engine.views import Part, Text
from companion.games.cadwallon import help
from companion.games.cadwallon.bots import wishes
from companion.games.cadwallon.components import FORFEIT, Treasure
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.dialogues.questions import members_of
from companion.games.cadwallon.dialogues.rival_menu import card
from companion.games.cadwallon.dialogues.rival_questions import first_of
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.rules.rival_turn import enemy
from companion.games.cadwallon.rules.thieves import present
from companion.games.cadwallon.state import Thief
from companion.games.cadwallon.views.recaps import side_dice

_SHOWN_DICE = 4


def attack(context: Context, seat: int) -> Dialogue[Outcome]:
    question = Phrase("Which thief do you attack?", "Whom do you attack?")
    show = [Text(Phrase("Play any Arcana card before its dice are shown", "Play any card first"))]
    by_card = Phrase("No fight: a card or skill", "A card instead")
    choices: list[Choice[Thief | None]] = [
        *members_of(context.state.inside(seat)),
        Choice(by_card, None, Pad.OK, key="card"),
    ]
    thief = yield from Choose(
        question, choices, key="rival.target", show=show, rule=help.RIVAL_FIGHT
    )
    return rival.Attacked(thief.character) if thief else (yield from card(context, seat))


def outcome(context: Context, rolls: rival.Rolls) -> Dialogue[rival.Answer]:
    state, side = context.state, rolls.side
    thief, person = present(state, rolls.character), enemy(state)
    name = context.players[person]
    needs = side.score + (person != context.seat)  # The attacker wins a tie.
    prizes: list[Treasure | None] = [*dict.fromkeys(thief.load)] or [None]
    wins = [
        Choice(_won(p), rival.Fought(thief.character, "lost", p), key=p or "won") for p in prizes
    ]
    # Keys that the wins leave free take the likeliest losses, which then need no second question.
    ends = zip([*wins, *_plain_losses(context, thief)], (Pad.LEFT, Pad.UP, Pad.DOWN), strict=False)
    choices: list[Choice[rival.Answer | None]] = [evolve(end, pad=pad) for end, pad in ends]
    lost = Phrase("Lost something else", "Lost other") if choices[len(wins) :] else "Lost"
    choices += [
        Choice(lost, None, Pad.RIGHT, key="lost"),
        Choice(Phrase("A card stops the fight", "No fight"), rival.Nothing(), Pad.OK, key="none"),
    ]
    scores = f"{thief.name} scores {side.score}"
    said = f"{scores}, with a secret +1" if side.plus else scores
    show: list[Part] = [
        *([side_dice(side)] if len(side.faces) <= _SHOWN_DICE else []),
        Text(
            Phrase(said, f"{thief.name} {max(side.faces)}+1 = {side.score}" if side.plus else said)
        ),
    ]
    question = Phrase(
        f"{name} has to roll {needs} or more. How does it go?", f"{name} needs {needs}+. Result?"
    )
    spoken = f"{said}. {name}, roll. You need {needs} or more."
    answer = yield from Choose(
        question, choices, key="rival.fight", show=show, rule=help.RIVAL_FIGHT, spoken=spoken
    )
    return answer or rival.Fought(thief.character, "won", (yield from _spoils(context, thief)))


def _won(prize: Treasure | None) -> str:
    if prize is None:
        return Phrase(f"Won {FORFEIT} ducats", "Won")
    return Phrase(f"Won the {prize.label.lower()}", f"Won {prize}")


def _coveted(context: Context, thief: Thief) -> list[Treasure]:
    wanted = wishes.wanted(context.state, thief.seat, context.options)
    return [kind for kind in wanted if kind is not Treasure.PURSE]


def _plain_losses(context: Context, thief: Thief) -> list[Choice[rival.Fought]]:
    """The treasure that it takes whatever else the loser has, and the ducats of an empty hand."""
    kinds = _coveted(context, thief)
    if context.options.levels[thief.seat] is Level.HARD:
        kinds = [kind for kind in kinds if kind is Treasure.CHEST]
    losses: dict[Treasure | None, str] = {
        kind: Phrase(f"Lost, carrying {kind.one}", f"Lost {kind}") for kind in kinds[:1]
    }
    if thief.seat != context.seat:  # It attacks only thieves who carry treasure.
        losses[None] = Phrase(f"Lost, with no treasure: {FORFEIT} ducats", "Lost, no loot")
    return [
        Choice(label, rival.Fought(thief.character, "won", prize), key=f"lost-{prize or 'ducats'}")
        for prize, label in losses.items()
    ]


def _spoils(context: Context, thief: Thief) -> Dialogue[Treasure | None]:
    options, kinds = context.options, _coveted(context, thief)
    order = f"{thief.name} takes the first of these that the loser carries"
    brief = f"{thief.name} takes the first of these you carry: which?"
    if options.levels[thief.seat] is Level.HARD:
        order = (
            f"{thief.name} takes the loser's ducat chest, or else the kind that their gang has "
            "most of, and the first of these on a tie"
        )
        brief = f"{thief.name} takes ducats, or from your biggest set?"
    none = Choice(Phrase(f"No treasure: {FORFEIT} ducats", "None"), None, Pad.OK, key="none")
    return first_of(
        context, order, brief, kinds, none, key="rival.spoils", rule=help.RIVAL_FIGHT, ties=False
    )
