"""The solo player's own decisions: the Sigil, an ability, the slips and the Wagers."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, tell
from companion.engine.views import Page, Part, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Card, Trait
from companion.games.eldris.components.square import (
    neighbours,
)
from companion.games.eldris.dialogues import dealing, moving, thefts
from companion.games.eldris.dialogues.dice import reroll, roll_dice, spend_sigil
from companion.games.eldris.help import DOUBLES_RULE, SLIP_RULE, WAGER_RULE, solo_abilities
from companion.games.eldris.rules.solo import legal
from companion.games.eldris.state.solo import Phase, SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import dice_part, with_traits

Next = Callable[[], Dialogue[Move | None]]
"""What a key leads to. None means that the player only read something."""


def _made(move: Move) -> Dialogue[Move]:
    yield from ()
    return move


class Turn:
    def __init__(self, state: SoloState, cast: Cast, luck: Luck) -> None:
        self.state, self.cast, self.luck = state, cast, luck
        self.texts = solo_abilities(state.house)

    def roll(self) -> Dialogue[Move]:
        faces = yield from roll_dice("Slip Dice", "slip", self.state.ledger.round)
        return moves.RollDice(faces)

    def play(self) -> Dialogue[Move]:
        ask = (
            self._guide if not self.state.full else self._slip if self.state.unspent else self._nick
        )
        while True:
            then = yield from ask()
            if move := (yield from then()):
                return move

    def carry_out(self) -> Dialogue[Move]:
        """An imported record may stop between a declared decision and its result."""
        state = self.state
        match state.declared:
            case moves.Reroll(dice):
                return reroll(state.throw.faces, dice, state.ledger.round)
            case moves.Look(trait):
                return self._use(trait)
        return dealing.unmask(state, self.cast, self.luck)

    def _slip(self) -> Dialogue[Next]:
        state = self.state
        choices: list[Choice[Next]] = [
            Choice("Slip", partial(moving.slip, state, self.cast), Pad.OK, key="slip")
        ]
        if not state.slipped:
            choices += [*self._sigil_keys(Pad.LEFT), *self._ability_keys(Pad.RIGHT)]
        question, show = (
            with_traits("Rolled {}", state.throw.faces, marked=True),
            [board(state, self.cast)],
        )
        rule = f"{SLIP_RULE} {DOUBLES_RULE}"
        return Choose(question, choices, key="turn.slip", show=show, rule=rule).unless_obvious()

    def _nick(self) -> Dialogue[Next]:
        state, choices = self.state, [self._unmask_key(Pad.OK), *self._wager_keys()]
        question = "Wager, or unmask?" if choices[1:] else "Slips done"
        across = set(neighbours(state.square, state.cutpurse, diagonally=True))
        prizes = state.targets
        if state.house.diagonal_wagers:
            prizes += self._strangers()
        if "str" in legal.usable_abilities(state) and across.intersection(prizes):
            choices.append(Choice("Strength", partial(self._use, "str"), Pad.LEFT, key="str"))
        show = [board(state, self.cast, state.wagers)]
        return iter(Choose(question, choices, key="turn.nick", show=show, rule=WAGER_RULE))

    def _guide(self) -> Dialogue[Next]:
        state, throw = self.state, self.state.throw
        # Unmask is on Down: OK dismisses the pages before this, and may get one press too many.
        choices = [self._unmask_key(Pad.DOWN), *self._wager_keys()]
        show: list[Part] = [dice_part(throw.faces)] if throw.faces else []
        if state.phase is Phase.WAGER:
            show = [Text(self.cast.line("Wagered: {}", *state.wagers))]
            question = "Another, or unmask?" if choices[1:] else "Wagers placed"
            return iter(Choose(question, choices, key="turn.nick", show=show, rule=WAGER_RULE))
        if throw.faces:
            choices += self._sigil_keys(Pad.UP)
        elif not throw.claimed:
            choices.append(Choice("Roll for me", self.roll, Pad.UP, key="roll"))
        choices += self._ability_keys(Pad.LEFT)
        if state.stack:
            show.append(Text(with_traits("Threats: {}", state.stack.traits)))
        elif not throw.faces:
            show.append(Text("First refill the Display and deal a Foes' Stack."))
        question = "Slip, then Nick" if throw.faces or throw.claimed else "Roll, slip, then Nick"
        if throw.faces and (offer := throw.abilities):
            question = f"Doubles: {TRAITS[offer[0]]}" if len(offer) == 1 else "Triples: any ability"
        rule = f"{SLIP_RULE} {DOUBLES_RULE} {WAGER_RULE}"
        return iter(Choose(question, choices, key="turn.guide", show=show, rule=rule))

    def _sigil_keys(self, pad: Pad) -> list[Choice[Next]]:
        state, throw = self.state, self.state.throw
        if throw.may_reroll(state.sigil):
            spend = partial(spend_sigil, throw.faces, state.ledger.round)
            return [Choice("Sigil", spend, pad, key="sigil", detail="Reroll any of the dice")]
        if state.may_reset:
            return [
                Choice(
                    "Reset",
                    partial(_made, moves.Reset()),
                    pad,
                    key="reset",
                    detail="Regain the Sigil",
                )
            ]
        return []

    def _ability_keys(self, pad: Pad) -> list[Choice[Next]]:
        usable = list(filter(self._does_something, legal.usable_abilities(self.state)))
        if len(usable) > 1:
            return [Choice("Ability", partial(self._choose_ability, usable), pad, key="ability")]
        return [
            Choice(TRAITS[t], partial(self._use, t), pad, key=t, detail=self.texts[t])
            for t in usable
        ]

    def _wager_keys(self) -> list[Choice[Next]]:
        if self.state.follows_cards and self.state.wagers_left and self._suspects():
            return [Choice("Wager $1", self._wager, Pad.RIGHT, key="wager", tap="character")]
        if not self.state.follows_cards and self.state.wagers_left:
            return [
                Choice("Wager", partial(thefts.count_wagers, self.state), Pad.RIGHT, key="wager")
            ]
        return []

    def _unmask_key(self, pad: Pad) -> Choice[Next]:
        if self.state.follows_cards:
            return Choice(
                "Unmask",
                partial(dealing.unmask, self.state, self.cast, self.luck),
                pad,
                key="unmask",
            )
        return Choice("Unmask", partial(_made, moves.Wagers(0, "won", 0)), pad, key="unmask")

    def _does_something(self, ability: Trait) -> bool:
        """Whether the companion has a part in it. A guided player moves the cards alone."""
        state = self.state
        if ability in ("cha", "int"):
            return state.follows_cards
        if ability == "con":
            return state.follows_cards and state.house.constitution_swaps
        return state.full

    def _choose_ability(self, usable: Sequence[Trait]) -> Dialogue[Move]:
        keys = (Pad.UP, Pad.DOWN, Pad.OK) if len(usable) <= 3 else [None] * len(usable)
        choices = [
            Choice(TRAITS[trait], trait, pad, detail=self.texts[trait])
            for trait, pad in zip(usable, keys, strict=False)
        ]
        trait = yield from Choose("Which ability?", choices, key="ability.which", rule=DOUBLES_RULE)
        return (yield from self._use(trait))

    def _use(self, ability: Trait) -> Dialogue[Move]:
        state, rule = self.state, self.texts[ability]
        if ability in ("cha", "int"):
            card = yield from dealing.top_card(
                state, self.cast, self.luck, "deck.top", "The deck's top card?"
            )
            return moves.Charisma(card) if ability == "cha" else moves.Draw(card)
        if ability == "con":
            prompt = dealing.pick_card(
                state, self.cast, "cutpurse", "Your new Cutpurse?", state.targets, rule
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
            state, cast, "wager.card", "Wager on?", self._suspects(), WAGER_RULE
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
