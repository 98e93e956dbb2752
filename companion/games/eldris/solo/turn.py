"""The solo player's own decisions: the Sigil, an ability, the slips and the Wagers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, tell
from companion.engine.views import Page, Part, Text
from companion.games.eldris import abilities, moves
from companion.games.eldris.abilities import DOUBLES_RULE, spelled
from companion.games.eldris.cards import TRAITS, Card, Trait, trait_of
from companion.games.eldris.solo import dealing, thefts
from companion.games.eldris.solo.board import Cast
from companion.games.eldris.solo.house import House
from companion.games.eldris.solo.state import Phase, Solo
from companion.games.eldris.square import CELLS, ORTHOGONAL, WIDTH, Spot, swapped

Next = Callable[[], Dialogue[Move | None]]
"""What a key leads to. None means that the player only read something."""

_SLIP_RULE = (
    "Each die moves one card of its Trait, dark or not: the card changes places with the one above,"
    " below, left or right of it. Spend all three."
)
_WAGER_RULE = (
    "You may put $1 on any Threat-marked neighbours of your Cutpurse. A real Threat returns $3 and"
    " leaves the Square. A wrong Wager is lost."
)
_WAYS = {-WIDTH: Pad.UP, 1: Pad.RIGHT, WIDTH: Pad.DOWN, -1: Pad.LEFT}


def ability_texts(house: House) -> dict[Trait, str]:
    texts = dict(abilities.SOLO)
    if house.one_diagonal:
        texts["str"] = "This round you also rob the richest Target on your diagonals."
    if house.diagonal_wagers:
        texts["str"] += " You may Wager there too."
    if house.constitution_swaps:
        texts["con"] = "A Target becomes your Cutpurse, and your Cutpurse a Target."
    return texts


def _made(move: Move) -> Dialogue[Move]:
    yield from ()
    return move


class Turn:
    def __init__(self, state: Solo, cast: Cast, luck: Luck) -> None:
        self.state, self.cast, self.luck = state, cast, luck
        self.texts = ability_texts(state.house)

    def roll(self) -> Dialogue[Move]:
        faces = yield from abilities.roll("Slip Dice", "slip", self.state.ledger.round)
        return moves.RollDice(faces)

    def play(self) -> Dialogue[Move]:
        ask = (
            self._guide if not self.state.full else self._slip if self.state.unspent else self._nick
        )
        while True:
            then = yield from ask()
            if move := (yield from then()):
                return move

    def _slip(self) -> Dialogue[Next]:
        state = self.state
        choices: list[Choice[Next]] = [Choice("Slip", self._move_card, Pad.OK)]
        if not state.slipped:
            choices += [*self._sigil_keys(Pad.LEFT), *self._ability_keys(Pad.RIGHT)]
        question, show = f"Rolled {spelled(state.throw.faces)}", [self.cast.board(state)]
        rule = f"{_SLIP_RULE} {DOUBLES_RULE}"
        return Choose(question, choices, show=show, rule=rule).unless_obvious()

    def _nick(self) -> Dialogue[Next]:
        state, choices = self.state, [self._unmask_key(Pad.OK), *self._wager_keys()]
        question = "Wager, or unmask?" if choices[1:] else "Slips done"
        across = set(state.beside(state.cutpurse, diagonally=True))
        prizes = (*state.targets, *self._strangers() * state.house.diagonal_wagers)
        if "str" in state.throw.abilities and across.intersection(prizes):
            choices.append(Choice("Strength", partial(self._use, "str"), Pad.LEFT))
        show = [self.cast.board(state, state.wagers)]
        return iter(Choose(question, choices, show=show, rule=_WAGER_RULE))

    def _guide(self) -> Dialogue[Next]:
        state, throw = self.state, self.state.throw
        # Not on OK, which has just turned the round's pages: one press too many would unmask.
        choices = [self._unmask_key(Pad.DOWN), *self._wager_keys()]
        show: list[Part] = [abilities.drawn(throw.faces)] if throw.faces else []
        if state.phase is Phase.WAGER:
            show = [Text(self.cast.line("Wagered: {}", *state.wagers))]
            question = "Another, or unmask?" if choices[1:] else "Wagers placed"
            return iter(Choose(question, choices, show=show, rule=_WAGER_RULE))
        if throw.faces:
            choices += self._sigil_keys(Pad.UP)
        elif not throw.claimed:
            choices.append(Choice("Roll for me", self.roll, Pad.UP))
        choices += self._ability_keys(Pad.LEFT)
        if lines := self.cast.tokens_at_a_glance(state):
            show += [Text(f"Threats: {line}") for line in lines]
        elif state.stack:
            show.append(Text(f"Threats: {spelled(state.stack.traits)}"))
        elif not throw.faces:
            show.append(Text("First refill the Display and deal a Foes' Stack."))
        question = "Slip, then Nick" if throw.faces or throw.claimed else "Roll, slip, then Nick"
        if throw.faces and (offer := throw.abilities):
            question = f"Doubles: {TRAITS[offer[0]]}" if len(offer) == 1 else "Triples: any ability"
        rule = f"{_SLIP_RULE} {DOUBLES_RULE} {_WAGER_RULE}"
        return iter(Choose(question, choices, show=show, rule=rule))

    def _sigil_keys(self, pad: Pad) -> list[Choice[Next]]:
        state, throw = self.state, self.state.throw
        if state.sigil and throw.fresh:
            spend = partial(abilities.spend_sigil, throw.faces, state.ledger.round)
            return [Choice("Sigil", spend, pad, detail="Reroll any of the dice")]
        if not state.sigil and throw.abilities:
            return [Choice("Reset", partial(_made, moves.Reset()), pad, detail="Regain the Sigil")]
        return []

    def _ability_keys(self, pad: Pad) -> list[Choice[Next]]:
        usable = [trait for trait in self.state.throw.abilities if self._does_something(trait)]
        if len(usable) > 1:
            return [Choice("Ability", partial(self._choose_ability, usable), pad)]
        return [Choice(TRAITS[t], partial(self._use, t), pad, detail=self.texts[t]) for t in usable]

    def _wager_keys(self) -> list[Choice[Next]]:
        if self.state.follows_cards and self.state.wagers_left and self._suspects():
            return [Choice("Wager $1", self._wager, Pad.RIGHT, tap="character")]
        if not self.state.follows_cards and self.state.wagers_left:
            return [Choice("Wager", partial(thefts.count_wagers, self.state), Pad.RIGHT)]
        return []

    def _unmask_key(self, pad: Pad) -> Choice[Next]:
        if self.state.follows_cards:
            return Choice("Unmask", partial(dealing.unmask, self.state, self.cast, self.luck), pad)
        return Choice("Unmask", partial(_made, moves.Wagers(0, "won", 0)), pad)

    def _does_something(self, ability: Trait) -> bool:
        """Whether the companion has a part in it. A guided player moves the cards alone."""
        state = self.state
        if ability in ("cha", "int"):
            return state.follows_cards and state.deck_size > 0
        if ability == "con":
            return state.follows_cards and state.house.constitution_swaps
        return state.full

    def _choose_ability(self, usable: Sequence[Trait]) -> Dialogue[Move]:
        keys = (Pad.UP, Pad.DOWN, Pad.OK) if len(usable) <= 3 else [None] * len(usable)
        choices = [
            Choice(TRAITS[trait], trait, pad, detail=self.texts[trait])
            for trait, pad in zip(usable, keys, strict=False)
        ]
        trait = yield from Choose("Which ability?", choices, rule=DOUBLES_RULE)
        return (yield from self._use(trait))

    def _use(self, ability: Trait) -> Dialogue[Move]:
        state, rule = self.state, self.texts[ability]
        if ability in ("cha", "int"):
            card = yield from dealing.top_card(state, self.cast, self.luck, "The deck's top card?")
            return moves.Charisma(card) if ability == "cha" else moves.Draw(card)
        if ability == "con":
            prompt = dealing.pick_card(state, self.cast, "Your new Cutpurse?", state.targets, rule)
            return moves.Constitution((yield from prompt))
        if ability == "wis":
            one = yield from self._pick("Wisdom: swap which?", state.square, rule)
            trait = trait_of(state.square[one])
            kin = [c for c in state.square if trait_of(c) == trait and c != state.square[one]]
            question = self.cast.line("Swap {} with?", state.square[one])
            return moves.Wisdom(one, (yield from self._pick(question, kin, rule)))
        if ability == "dex":
            start = yield from self._pick("Dexterity: move which?", state.square, rule)
            to = yield from self._step(state, start, rule)
            moved = replace(state, square=swapped(state.square, start, to))
            then = yield from self._step(moved, to, rule, may_stay=True)
            return moves.Dexterity(start, to, None if then == to else then)
        return moves.Ability(ability)

    def _move_card(self) -> Dialogue[Move]:
        state = self.state
        movable = [card for card in state.square if trait_of(card) in state.unspent]
        start = yield from self._pick(f"Slip {spelled(state.unspent)}", movable, _SLIP_RULE)
        return moves.Slip(start, (yield from self._step(state, start, _SLIP_RULE)))

    def _pick(self, question: str, among: Sequence[Card], rule: str) -> Dialogue[Spot]:
        """The cursor starts nearest the Cutpurse, where most slips are made."""
        square = self.state.square
        row, column = divmod(square.index(self.state.cutpurse), WIDTH)
        spots = [divmod(square.index(card), WIDTH) for card in among]
        steps = [abs(down - row) + abs(across - column) for down, across in spots]
        prompt = dealing.pick_card(self.state, self.cast, question, among, rule)
        return square.index((yield from replace(prompt, start=steps.index(min(steps)))))

    def _step(self, state: Solo, start: Spot, rule: str, *, may_stay: bool = False) -> Choose[Spot]:
        choices = [
            Choice(
                _WAYS[to - start].title(),
                to,
                _WAYS[to - start],
                cell=CELLS[to],
                tap=f"character={state.square[to]}",
                detail=f"Swap with {self.cast.name(state.square[to])}",
            )
            for to in ORTHOGONAL[start]
        ]
        choices += [Choice("Stay", start, Pad.OK, cell=CELLS[start])] * may_stay
        card = state.square[start]
        question = (
            "Step again, or OK" if may_stay else self.cast.line("{}: which way?", card, room=25)
        )
        return Choose(question, choices, show=[self.cast.board(state, [card])], rule=rule)

    def _strangers(self) -> tuple[Card, ...]:
        """Whom a Wager is offered on. Without tokens, the offer must not give them away."""
        return self.state.marked if self.state.house.threats_listed else self.state.unseen

    def _suspects(self) -> list[Card]:
        state = self.state
        return [c for c in self._strangers() if c in state.within_wager and c not in state.wagers]

    def _wager(self) -> Dialogue[Move | None]:
        state, cast = self.state, self.cast
        card = yield from dealing.pick_card(state, cast, "Wager on?", self._suspects(), _WAGER_RULE)
        if card in state.marked:
            return moves.Wager(card)
        page = Page("No Wager", (Text(f"{cast.name(card)} cannot be a Threat. Keep your $1."),))
        yield from tell(page, rule=_WAGER_RULE)
        return None
