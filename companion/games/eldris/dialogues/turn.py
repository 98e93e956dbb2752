"""The solo player's own decisions: the Sigil, an ability, the slips and the Wagers."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, tell
from companion.engine.views import Page, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Card, Trait
from companion.games.eldris.components.square import (
    neighbours,
)
from companion.games.eldris.dialogues import dealing, moving
from companion.games.eldris.dialogues.dice import RESET, read_about, reroll, roll_dice, spend_sigil
from companion.games.eldris.help import DOUBLES_RULE, SLIP_RULE, WAGER_RULE, solo_abilities
from companion.games.eldris.rules.solo import legal
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

Next = Callable[[], Dialogue[Move | None]]
"""What a key leads to. None means that the player only read something."""
_WAGER_ON = Phrase("Wager on which neighbour of your Cutpurse?", short="Which neighbour?")


def made(move: Move) -> Dialogue[Move]:
    yield from ()
    return move


class Turn:
    """A turn on the map. `GuidedTurn` has the same decisions, with the cards on the table."""

    def __init__(self, state: SoloState, cast: Cast, luck: Luck) -> None:
        self.state, self.cast, self.luck = state, cast, luck
        self.texts = solo_abilities(state.house)

    def roll(self) -> Dialogue[Move]:
        faces = yield from roll_dice("Slip Dice", "slip", self.state.ledger.round)
        return moves.RollDice(faces)

    def play(self) -> Dialogue[Move]:
        while True:
            then = yield from self.ask()
            if move := (yield from then()):
                return move

    def ask(self) -> Dialogue[Next]:
        return self._slip() if self.state.unspent else self._nick()

    def carry_out(self) -> Dialogue[Move]:
        """An imported record may stop between a declared decision and its result."""
        state = self.state
        match state.declared:
            case moves.Reroll(dice):
                return reroll(state.throw.faces, dice, state.ledger.round)
            case moves.Look(trait):
                return self.use(trait)
        return dealing.unmask(state, self.cast, self.luck)

    def _slip(self) -> Dialogue[Next]:
        state = self.state
        choices: list[Choice[Next]] = [
            Choice("Slip", partial(moving.slip, state, self.cast), Pad.OK, key="slip")
        ]
        if not state.slipped:
            choices += [*self.sigil_keys(Pad.LEFT), *self._ability_keys(Pad.RIGHT)]
        question, show = (
            with_traits("Rolled {}", state.throw.faces, marked=True),
            [board(state, self.cast)],
        )
        rule = f"{SLIP_RULE} {DOUBLES_RULE}"
        return Choose(question, choices, key="turn.slip", show=show, rule=rule).unless_obvious()

    def _nick(self) -> Dialogue[Next]:
        state, choices = self.state, [self.unmask_key(Pad.OK), *self.wager_keys()]
        question = "Wager, or unmask?" if choices[1:] else "Slips done"
        across = set(neighbours(state.square, state.cutpurse, diagonally=True))
        prizes = state.targets
        if state.house.diagonal_wagers:
            prizes += self._strangers()
        if "str" in legal.usable_abilities(state) and across.intersection(prizes):
            choices.append(Choice("Strength", partial(self.use, "str"), Pad.LEFT, key="str"))
        show = [board(state, self.cast, state.wagers)]
        return iter(Choose(question, choices, key="turn.nick", show=show, rule=WAGER_RULE))

    def sigil_keys(self, pad: Pad) -> list[Choice[Next]]:
        state, throw = self.state, self.state.throw
        if throw.may_reroll(state.sigil):
            spend = partial(spend_sigil, throw.faces, state.ledger.round)
            return [Choice("Sigil", spend, pad, key="sigil", detail="Reroll any of the dice")]
        if state.may_reset:
            return [Choice(RESET, partial(made, moves.Reset()), pad, key="reset")]
        return []

    def _ability_keys(self, pad: Pad) -> list[Choice[Next]]:
        usable = list(legal.usable_abilities(self.state))
        if not self.state.house.constitution_swaps and "con" in usable:
            if usable == ["con"]:  # Its key only says that it does nothing.
                return [
                    Choice("Constitution", partial(read_about, self.texts, usable), pad, key="idle")
                ]
            usable.remove("con")
        if len(usable) > 1:
            return [Choice("Ability", partial(self._pick_ability, usable), pad, key="ability")]
        return [
            Choice(TRAITS[t], partial(self.use, t), pad, key=t, detail=self.texts[t])
            for t in usable
        ]

    def wager_keys(self) -> list[Choice[Next]]:
        if self.state.follows_cards and self.state.wagers_left and self._suspects():
            label = Phrase("Wager $1", short="Wager")
            return [Choice(label, self._wager, Pad.RIGHT, key="wager", tap="character")]
        return []

    def unmask_key(self, pad: Pad) -> Choice[Next]:
        unmask = partial(dealing.unmask, self.state, self.cast, self.luck)
        return Choice("Unmask", unmask, pad, key="unmask")

    def _pick_ability(self, usable: Sequence[Trait]) -> Dialogue[Move]:
        choices = [Choice(TRAITS[trait], trait, detail=self.texts[trait]) for trait in usable]
        trait = yield from Choose("Which ability?", choices, key="ability.which", rule=DOUBLES_RULE)
        return (yield from self.use(trait))

    def use(self, ability: Trait) -> Dialogue[Move]:
        state, rule = self.state, self.texts[ability]
        if ability in ("cha", "int"):
            card = yield from dealing.top_card(
                state, self.cast, self.luck, "deck.top", "The deck's top card?"
            )
            return moves.Charisma(card) if ability == "cha" else moves.Draw(card)
        if ability == "con":
            prompt = dealing.pick_card(
                state, self.cast, "constitution", "Your new Cutpurse?", state.targets, rule
            )
            return moves.Constitution((yield from prompt))
        if ability == "wis":
            return (yield from moving.wisdom(state, self.cast, rule))
        if ability == "dex":
            return (yield from moving.dexterity(state, self.cast, rule))
        return moves.Ability(ability)

    def _strangers(self) -> tuple[Card, ...]:
        """Whom a Wager is offered on. Without tokens, the offer must not give them away."""
        return self.state.marked if self.state.house.threats_listed else self.state.unseen

    def _suspects(self) -> list[Card]:
        return legal.open_to_wager(self.state, self._strangers())

    def _wager(self) -> Dialogue[Move | None]:
        state, cast = self.state, self.cast
        card = yield from dealing.pick_card(
            state, cast, "wager.card", _WAGER_ON, self._suspects(), WAGER_RULE
        )
        if card in state.marked:
            return moves.Wager(card)
        page = Page(
            "No Wager",
            (Text(f"{cast.name(card)} cannot be a Threat. Keep your $1."),),
            key="wager.returned",
        )
        yield from tell(page, rule=WAGER_RULE)
        return None
