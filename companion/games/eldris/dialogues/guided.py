"""A guided solo turn. The dice and the cards stay on the table, so one screen serves for it all."""

from functools import partial

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import READ_DICE, Choice, Choose, Dialogue, Pad, tell
from companion.engine.views import Page, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Trait
from companion.games.eldris.components.dice import Throw
from companion.games.eldris.dialogues import thefts
from companion.games.eldris.dialogues.dice import read_about
from companion.games.eldris.dialogues.turn import Next, Turn, made
from companion.games.eldris.help import (
    CUTPURSE_RULE,
    DOUBLES_RULE,
    FOES_RULE,
    SLIP_RULE,
    TOKENS_RULE,
    WAGER_RULE,
)
from companion.games.eldris.rules.solo import legal
from companion.games.eldris.state.solo import Phase
from companion.games.eldris.views import orders
from companion.games.eldris.views.dice import with_traits

_ABILITY_KEYS = {"cha": Pad.UP, "int": Pad.DOWN, "con": Pad.RIGHT}
_FIRST_CARDS = Page(
    "Draw 3 Townsfolk",
    (
        Text("Keep 1, and put the Cutpurse token on that Character."),
        Text("Draw 1 more. Put Target tokens on the 3 that you did not keep."),
    ),
    key="cutpurse",
)


class GuidedTurn(Turn):
    def play(self) -> Dialogue[Move]:
        state = self.state
        if not state.cutpurse and state.ledger.round == 1 and state.throw == Throw():
            yield from tell(_FIRST_CARDS, rule=CUTPURSE_RULE)
        return (yield from super().play())

    def ask(self) -> Dialogue[Next]:
        state, throw = self.state, self.state.throw
        # Unmask is on Down: OK answers the screen before this, and may get one press too many.
        choices = [self.unmask_key(Pad.DOWN), *self.wager_keys()]
        if state.phase is Phase.WAGER:
            show = [Text(self.cast.line("Put $1 on {}.", state.wagers[-1]))]
            question = "Another, or unmask?" if choices[1:] else "Wagers placed"
            return iter(Choose(question, choices, key="turn.nick", show=show, rule=WAGER_RULE))
        if throw.faces:
            question = with_traits("Slip {}", throw.faces)
            choices += self.sigil_keys(Pad.UP)
        elif throw.claimed:
            question = "Slip, then Unmask"
        else:
            question = Phrase("Place the tokens, roll and slip", short="Tokens, roll, then slip")
            label = Phrase("Roll for me", short="Roll")
            choices.append(Choice(label, self.roll, Pad.UP, key="roll", tap=READ_DICE))
        choices += self._doubles_key()
        show = [*map(Text, orders.before_slips(state, self.cast))]
        rule = f"{FOES_RULE} {TOKENS_RULE} {SLIP_RULE} {DOUBLES_RULE} {WAGER_RULE}"
        return iter(Choose(question, choices, key="turn.guide", show=show, rule=rule))

    def unmask_key(self, pad: Pad) -> Choice[Next]:
        if self.state.follows_cards:
            return super().unmask_key(pad)
        return Choice("Unmask", partial(made, moves.Wagers(0, "won", 0)), pad, key="unmask")

    def wager_keys(self) -> list[Choice[Next]]:
        if self.state.follows_cards or not self.state.wagers_left:
            return super().wager_keys()
        return [Choice("Wager", partial(thefts.count_wagers, self.state), Pad.RIGHT, key="wager")]

    def _doubles_key(self) -> list[Choice[Next]]:
        offered = self.state.throw.abilities
        if len(offered) > 1:
            label = "Triples" if self.state.throw.faces else "Doubles"
            return [Choice(label, self._choose_ability, Pad.LEFT, key="ability")]
        return [
            Choice(TRAITS[t], partial(self._ability, t), Pad.LEFT, key=t, detail=self.texts[t])
            for t in offered
        ]

    def _needs_the_deck(self) -> list[Trait]:
        """The abilities that the companion has a part in. The player does the rest alone."""
        state = self.state
        own = ["cha", "int", "con"] if state.house.constitution_swaps else ["cha", "int"]
        return [t for t in own if state.follows_cards and t in legal.usable_abilities(state)]

    def _ability(self, trait: Trait) -> Dialogue[Move | None]:
        if trait in self._needs_the_deck():
            return self.use(trait)
        return read_about(self.texts, [trait])

    def _choose_ability(self) -> Dialogue[Move | None]:
        own = self._needs_the_deck()
        choices: list[Choice[Trait | None]] = [
            Choice(TRAITS[t], t, _ABILITY_KEYS[t], detail=self.texts[t]) for t in own
        ]
        choices.append(Choice("Another", None, Pad.OK, key="other"))
        show = [Text("Or reset your Sigil: flip it back.")] if self.state.house.sigil else []
        which = Choose("Which ability?", choices, key="ability.which", show=show, rule=DOUBLES_RULE)
        if trait := (yield from which.unless_obvious()):
            return (yield from self.use(trait))
        yield from read_about(self.texts, [t for t in TRAITS if t not in own])
        return None
