"""The dice, the Sigil, an ability and the three slips."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, tell
from companion.engine.views import Big, Page
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Trait
from companion.games.eldris.dialogues.dealt import choices, nick
from companion.games.eldris.dialogues.dealt.choices import Player
from companion.games.eldris.dialogues.dice import reroll, roll_dice, spend_sigil
from companion.games.eldris.dialogues.on_map import OnMap
from companion.games.eldris.help import DOUBLES_RULE, group_abilities
from companion.games.eldris.rules.dealt import legal
from companion.games.eldris.state.dealt import DealtState, Phase
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt.board import deductions
from companion.games.eldris.views.dealt.teaching import CLUES_RULE

_MIDDLE = 8
"""The cell c2."""

Script = Callable[[], Dialogue[Move]]


def next_step(player: Player) -> Dialogue[Outcome]:
    state = player.state
    turn = state.ledger.round, state.ledger.turn
    match state.phase:
        case Phase.CUTPURSE:
            return moves.Cutpurse((yield from choices.cutpurse(player)))
        case Phase.ROLL:
            title = f"{player.players[state.seat]} rolls"
            return moves.RollDice((yield from roll_dice(title, "slip", *turn)))
        case Phase.DECLARED if isinstance(state.declared, moves.Reroll):
            return (yield from reroll(state.throw.faces, state.declared.dice, *turn))
        case Phase.DRAWN:
            return (yield from choices.put_back(player))
        case Phase.SLIP:
            return (yield from _slip(player))
        case Phase.NICK:
            return (yield from nick.nick(player))
    return None  # The rest are the dealer's own moves.


def _slip(player: Player) -> Dialogue[Move]:
    state, on_map = player.state, _on_map(player)
    if state.doubles == moves.Ability("cha") and state.top and not state.slips:
        page = Page("On top of the deck", (Big(player.cast.name(state.top)),), key="dealt.top")
        yield from tell(page, rule=group_abilities(shadows=state.shadows)["cha"])
    chosen = yield from on_map.slip_card(state.unspent, _before_slips(player))
    return (yield from on_map.slip(chosen) if isinstance(chosen, str) else chosen())


def _on_map(player: Player) -> OnMap:
    """Where others can count the presses, the cursor must not start by the Cutpurse."""
    state = player.state
    near = _MIDDLE if player.watched else state.square.index(state.hand.cutpurse)
    return OnMap(player.cast, player.board, state.slips[-1].to if state.slips else near)


def _before_slips(player: Player) -> list[Choice[Script]]:
    """Strength is not among them: the Nick offers its diagonals unasked."""
    state, ledger = player.state, player.state.ledger
    texts, found = group_abilities(shadows=state.shadows), list[Choice[Script]]()
    if legal.may_reroll(state):
        spend = partial(spend_sigil, state.throw.faces, ledger.round, ledger.turn)
        found.append(Choice("Sigil", spend, key="sigil", detail="Reroll any of the dice"))
    if legal.may_reset(state):
        found.append(Choice("Reset", _reset, key="reset", detail="Regain the Sigil"))
    idle = ("str",) if state.hand.others else ("str", "con")
    usable = [trait for trait in legal.usable_abilities(state) if trait not in idle]
    if len(usable) > 1:
        found.append(Choice("Ability", partial(_any_ability, player, usable), key="ability"))
    elif usable:
        (trait,) = usable
        label = Phrase(f"Use {TRAITS[trait]}", short=TRAITS[trait])
        found.append(Choice(label, partial(_use, player, trait), key=trait, detail=texts[trait]))
    return found


def _reset() -> Dialogue[Move]:
    yield from ()
    return moves.Reset()


def _any_ability(player: Player, usable: Sequence[Trait]) -> Dialogue[Move]:
    texts = group_abilities(shadows=player.state.shadows)
    options = [Choice(TRAITS[trait], trait, detail=texts[trait]) for trait in usable]
    which = Choose("Which ability?", options, key="ability.which", rule=DOUBLES_RULE, listed=True)
    return (yield from _use(player, (yield from which)))


def _use(player: Player, trait: Trait) -> Dialogue[Move]:
    rule = group_abilities(shadows=player.state.shadows)[trait]
    match trait:
        case "dex":
            return (yield from _on_map(player).dexterity(rule))
        case "wis":
            return (yield from _on_map(player).wisdom(rule))
        case "con":
            return moves.Constitution((yield from choices.cutpurse(player)))
    return moves.Look("int" if trait == "int" else "cha")


def read_deductions(state: DealtState, cast: Cast, players: Sequence[str]) -> Dialogue[None]:
    """It holds nothing that the table has not seen, so it is no coaching."""
    for page in deductions(state, cast, players):
        yield from tell(page, rule=CLUES_RULE)
