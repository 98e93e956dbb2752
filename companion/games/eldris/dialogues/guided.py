"""A guided solo round, in which the dice and the cards stay on the table."""

from collections.abc import Sequence
from functools import partial

from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.prompts import READ_DICE, Choice, Choose, Dialogue, Number, Pad, tell
from companion.engine.views import Page, Text
from companion.games.eldris import help, moves
from companion.games.eldris.components import COINS, TRAITS, Card, Place, Throw, Trait
from companion.games.eldris.dialogues.group import place_choices
from companion.games.eldris.dialogues.slipping import at_once, read_about
from companion.games.eldris.dialogues.solo import Next, SoloTurn, pick_card
from companion.games.eldris.rules.solo import usable_abilities
from companion.games.eldris.rules.solo_moves import apply
from companion.games.eldris.rules.solo_nick import STIFF_COMPETITION, WINNINGS
from companion.games.eldris.state import (
    DISPLAY,
    ROUNDS,
    STAKE,
    THREATS,
    EventKind,
    SoloPhase,
    SoloState,
)
from companion.games.eldris.views.cast import Cast, with_traits

_ABILITY_KEYS = {"cha": Pad.UP, "int": Pad.DOWN, "con": Pad.RIGHT}
_FIRST_CARDS = Page(
    "Draw 3 Townsfolk",
    (
        Text("Keep 1, and put the Cutpurse token on that Character."),
        Text("Draw 1 more. Put Target tokens on the 3 that you did not keep."),
    ),
    key="cutpurse",
)

_SPREAD = "Spread the Foes' Stack."
_SLIP = "For each die, swap a card of its Trait with a neighbour."
_NO_DIAGONALS = "Diagonals do not count."


class GuidedTurn(SoloTurn):
    """One screen serves for everything up to the unmasking."""

    def play(self) -> Dialogue[Move]:
        state = self.state
        if not state.cutpurse and state.ledger.round == 1 and state.throw == Throw():
            yield from tell(_FIRST_CARDS, rule=help.CUTPURSE_RULE)
        return (yield from super().play())

    def ask(self) -> Dialogue[Next]:
        state, throw = self.state, self.state.throw
        # Unmask is on Down: OK answers the screen before this, and may get one press too many.
        choices = [self.unmask_key(Pad.DOWN), *self.wager_keys()]
        if state.phase is SoloPhase.WAGER:
            show = [Text(self.cast.line("Put $1 on {}.", state.wagers[-1]))]
            question = "Another, or unmask?" if choices[1:] else "Wagers placed"
            return iter(Choose(question, choices, key="turn.nick", show=show, rule=help.WAGER_RULE))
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
        show = [*map(Text, _orders_before_slips(state, self.cast))]
        tokens = f"{help.FOES_RULE} {help.TOKENS_RULE}"
        rule = f"{tokens} {help.SLIP_RULE} {help.DOUBLES_RULE} {help.WAGER_RULE}"
        return iter(Choose(question, choices, key="turn.guide", show=show, rule=rule))

    def unmask_key(self, pad: Pad) -> Choice[Next]:
        if self.state.follows_cards:
            return super().unmask_key(pad)
        return Choice("Unmask", partial(at_once, moves.Wagers(0, "won", 0)), pad, key="unmask")

    def wager_keys(self) -> list[Choice[Next]]:
        if self.state.follows_cards or not self.state.wagers_left:
            return super().wager_keys()
        return [Choice("Wager", partial(_count_wagers, self.state), Pad.RIGHT, key="wager")]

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
        return [t for t in own if state.follows_cards and t in usable_abilities(state)]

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
        which = Choose(
            "Which ability?", choices, key="ability.which", show=show, rule=help.DOUBLES_RULE
        )
        if trait := (yield from which.unless_obvious()):
            return (yield from self.use(trait))
        yield from read_about(self.texts, [t for t in TRAITS if t not in own])
        return None


# The guided Nick Phase, in which the player reads the Square and the companion does the sums.
#
# A theft is one press, on where its Target stood. Who the Targets were is asked once, at the end.


def _count_wagers(state: SoloState) -> Dialogue[Move]:
    placed, where = 1, Text("Put $1 on each. They must be next to you, with a Threat token.")
    if (most := state.wagers_left) > 1:
        placed = yield from Number(
            "How many Wagers?", 1, most, 1, key="wagers.count", show=[where], rule=help.COUNT_RULE
        )
    counts = [Choice(str(won or "None"), won) for won in range(min(placed, THREATS) + 1)]
    show = [Text(_SPREAD if most > 1 else "Put $1 on a Threat next to you. " + _SPREAD)]
    question = Phrase("How many Wagers were right?", short="How many were right?")
    won = yield from Choose(question, counts, key="wagers.won", show=show, rule=help.COUNT_RULE)
    return moves.Wagers(placed, "won", won)


def ask_thefts(state: SoloState, cast: Cast) -> Dialogue[tuple[Move, ...]]:
    made: list[Move] = []
    while len(state.thefts) < DISPLAY and (place := (yield from _theft_by_rivals(state, cast))):
        made.append(moves.RivalsRob(None, place))
        state = apply(state, made[-1])
    while len(state.thefts) < DISPLAY and (place := (yield from _theft_by_player(state, cast))):
        made.append(moves.Rob(None, place))
        state = apply(state, made[-1])
    stiff = yield from _stiff_competition(state, cast)
    if state.robbed_unnamed and state.ledger.round < ROUNDS:
        made.append(moves.Gone((yield from _who_was_robbed(state, cast))))
    return (*made, moves.End(stiff=stiff))


def _theft_by_rivals(state: SoloState, cast: Cast) -> Choose[Place | None]:
    if state.thefts:
        question = Phrase("Is another Target next to a Rival?", short="Another by a Rival?")
        lines = [_orders_after_a_theft(state), _NO_DIAGONALS]
    else:
        question = Phrase(
            "Is a Target next to a Rival, and where?", short="Target next to a Rival?"
        )
        lines = _orders_after_unmasking(state, cast)
    return _where(question, "theft.rivals", lines)


def _theft_by_player(state: SoloState, cast: Cast) -> Choose[Place | None]:
    # The Rivals' question has given the order for their thefts.
    untold = state.thefts and state.thefts[-1].player
    lines = [*([_orders_after_a_theft(state)] if untold else []), _your_reach(state)]
    question = Phrase(f"Is a Target next to {_you(state, cast)}?", short="Target next to you?")
    return _where(question, "theft.player", lines)


def _where(question: str, key: str, lines: Sequence[str]) -> Choose[Place | None]:
    choices: list[Choice[Place | None]] = [*place_choices(), Choice("No", None, Pad.OK, key="no")]
    rule = f"{help.THEFT_RULE} {help.PLACE_RULE}"
    return Choose(question, choices, key=key, show=[*map(Text, lines)], rule=rule)


def _stiff_competition(state: SoloState, cast: Cast) -> Choose[bool]:
    owed = COINS.show(min(STIFF_COMPETITION, state.haul))
    choices = [
        Choice(f"Yes: pay {owed}", True, Pad.LEFT, key="stiff"),
        Choice("No", False, Pad.OK, key="no"),
    ]
    # No question about a Target has followed the last of the three thefts.
    untold = [_orders_after_a_theft(state)] if len(state.thefts) == DISPLAY else []
    show = [*map(Text, [*untold, _NO_DIAGONALS])]
    question = Phrase(f"Is a Rival next to {_you(state, cast)}?", short="Rival next to you?")
    return Choose(question, choices, key="theft.stiff", show=show, rule=help.STIFF_RULE)


def _you(state: SoloState, cast: Cast) -> str:
    return cast.line("you, the {}", state.cutpurse) if state.cutpurse else "you"


def _who_was_robbed(state: SoloState, cast: Cast) -> Dialogue[tuple[Card, ...]]:
    def pick(key: str, question: str, among: Sequence[Card]) -> Choose[Card]:
        return pick_card(state, cast, key, question, among, help.TARGET_RULE)

    targets, count = state.targets, state.robbed_unnamed
    if count == len(targets):
        return targets
    if count == 1:
        return ((yield from pick("theft.robbed", "Who was robbed?", targets)),)
    spared = yield from pick("theft.spared", "Who is still a Target?", targets)
    return tuple(card for card in targets if card != spared)


# What a guided solo game tells the player to do to the cardboard, on the screen where it is due.
#
# The OLED has four rows of 25 characters for any one of these lists.


def _orders_before_slips(state: SoloState, cast: Cast) -> list[str]:
    """The tokens that go on the Square, or that an ability has just moved."""
    if not (stack := state.stack):
        return [_SLIP if state.throw.faces or state.fanned else _deal_by_hand(state)]
    if state.top:
        seen = cast.line("Top of the deck: {}.", state.top)
        tidy = ", so take any Threat token off it" if state.house.threats_listed else ""
        return [seen, f"It is no Threat{tidy}."]
    if not state.house.threats_listed:
        threats = with_traits("Threats: {}", stack.traits)
        return [
            cast.line("Targets: {}", *state.targets),
            _new_rival(state, cast, "New Rival"),
            threats,
        ]
    if stack.cleared:
        now = Phrase("Move the Target tokens to {}.", "Targets now: {}")
        clear = Phrase("Take any Threat token off {}.", "No Threat token on {}")
        return [cast.line(now, *state.targets), cast.line(clear, *sorted(stack.cleared))]
    free = Phrase("Threat tokens go on every free card of {}.", "Threats: all free {}")
    return [
        cast.line(Phrase("Target tokens go on {}.", "Targets: {}"), *state.targets),
        _new_rival(state, cast, "A Rival token goes on"),
        with_traits(free, list(dict.fromkeys(stack.traits))),
    ]


def _new_rival(state: SoloState, cast: Cast, words: str) -> str:
    return cast.line(Phrase(words + " {}.", "New Rival: {}"), state.rivals[-1])


def _deal_by_hand(state: SoloState) -> str:
    refill = "Refill to 3 Targets. " if state.ledger.round > 1 or state.cutpurse else ""
    stack = "Fan a new Foes' Stack." if refill else "Fan 3 Townsfolk as the Foes' Stack."
    fan = (
        f"{refill}Draw 3 Townsfolk and fan them as the Foes' Stack, so that the lower two show only"
        " their Traits. A Rival token goes on the top one's Character"
    )
    if not state.house.threats_listed:
        return Phrase(f"{fan}.", short=f"{refill}{stack} Its top card is a Rival.")
    return Phrase(
        f"{fan}, and Threat tokens on every free Character of those Traits.",
        short=f"{refill}{stack} Place its Rival and Threat tokens.",
    )


def _orders_after_unmasking(state: SoloState, cast: Cast) -> list[str]:
    settled = [event for event in state.events if event.round == state.ledger.round]
    caught = [event for event in settled if event.kind is EventKind.WAGER_WON]
    lost = STAKE * sum(event.kind is EventKind.WAGER_LOST for event in settled)
    lines: list[str] = []
    if new := [card for card in state.threats if card in state.rivals]:
        flip = Phrase("Unmasked: {}. Their tokens turn to the Rival side.", "Flip to Rival: {}")
        lines.append(cast.line(flip, *new))
    elif not state.threats and not settled:
        both = f"{_SPREAD} Its two hidden cards become Rivals, so flip their tokens in the Square."
        lines.append(Phrase(both, f"{_SPREAD} Flip its 2 Threats to Rivals."))
    elif not state.threats and len(caught) < 2:
        rest = "A Threat that had no Wager becomes a Rival, so flip its token in the Square."
        lines.append(Phrase(rest, "Flip uncaught Threats to Rivals."))
    if caught:
        cards = [event.card for event in caught if event.card]
        take = COINS.show(len(caught) * (STAKE + WINNINGS))
        who = Phrase("You caught each Threat that has your Wager", "Caught")
        if cards:
            who = cast.line(Phrase("You caught {}", "Caught {}"), *cards)
        then = f". Take {take}, and turn whoever was caught dark side up, with no token."
        lines.append(joined(who, Phrase(then, f": turn dark, take {take}.")))
    if not state.house.threats_listed:
        return [*lines, f"Wrong Wagers lose {COINS.show(lost)}."] if lost else lines
    full, brief = "Clear the other Threat tokens.", "Clear other Threats."
    if lost:
        full += f" You lose the {COINS.show(lost)} that is on them."
        brief = f"Clear Threats, lose {COINS.show(lost)}."
    return [*lines, Phrase(full, short=brief)]


def _orders_after_a_theft(state: SoloState) -> str:
    theft = state.thefts[-1]
    who, loot = ("You", theft.player) if theft.player else ("Rivals", theft.rivals)
    paid = f"Theft {len(state.thefts)}: {who} take {COINS.show(loot)}."
    full = f"{paid} Turn that Target dark side up, without its token."
    if state.house.cardboard:
        full += " Discard its card from the Display."
    return Phrase(full, short=f"{paid} Turn it dark.")


def _your_reach(state: SoloState) -> str:
    some = "one diagonal Target" if state.house.one_diagonal else "diagonal Targets"
    return Phrase(
        f"Diagonals do not count, but with Strength you also rob {some}.",
        short="Diagonals need Strength.",
    )
