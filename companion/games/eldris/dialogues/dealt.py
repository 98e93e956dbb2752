"""A person's turn in a dealt game. Only that person sees it, apart from the roll.

The others can see which keys are pressed, so secret choices are put on keys in a secret order.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats, tell
from companion.engine.views import Big, Board, Page, Text
from companion.games.eldris import help, moves
from companion.games.eldris.components import COINS, LOOT, TRAITS, Card, Layout, Trait, place_of
from companion.games.eldris.dialogues.slipping import OnMap, at_once, reroll, roll_dice, spend_sigil
from companion.games.eldris.rules.dealt import STRENGTH, may_reroll, may_reset, usable_abilities
from companion.games.eldris.rules.dealt_moves import accusable, reach
from companion.games.eldris.rules.dealt_secrets import within_reach
from companion.games.eldris.state import DealtPhase, DealtState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt import dealt_board, deductions

T = TypeVar("T")
_ARROWS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)

_MIDDLE = 8
"""The cell c2."""
_Next = Callable[[], Dialogue[Move]]


@dataclass(frozen=True)
class Player:
    """The person who has to act, and the game as they know it."""

    state: DealtState
    cast: Cast
    players: Sequence[str]
    luck: Luck
    watched: bool
    """Other people are at the table, and may see which keys are pressed."""

    def board(self, square: Layout = (), lit: Collection[Card] = ()) -> Board:
        state = evolve(self.state, square=square or self.state.square)
        return dealt_board(state, self.cast, self.players, state.seat, lit)

    def mixed(self, things: Iterable[T], purpose: str) -> list[T]:
        """In an order that nobody else can know."""
        if not self.watched:
            return list(things)
        state = self.state
        return self.luck.shuffled(things, "keys", purpose, state.seat, len(state.turns))

    def on_keys(self, cards: Iterable[Card], purpose: str) -> list[Choice[Card]]:
        keyed = zip(self.cast.choices(cards), self.mixed(_ARROWS, purpose), strict=False)
        return [evolve(choice, pad=pad, detail="") for choice, pad in keyed]


def next_step(player: Player) -> Dialogue[Outcome]:
    state = player.state
    turn = state.ledger.round, state.ledger.turn
    match state.phase:
        case DealtPhase.CUTPURSE:
            return moves.Cutpurse((yield from _ask_cutpurse(player)))
        case DealtPhase.ROLL:
            title = f"{player.players[state.seat]} rolls"
            return moves.RollDice((yield from roll_dice(title, "slip", *turn)))
        case DealtPhase.DECLARED if isinstance(state.declared, moves.Reroll):
            return (yield from reroll(state.throw.faces, state.declared.dice, *turn))
        case DealtPhase.DRAWN:
            return (yield from _ask_put_back(player))
        case DealtPhase.SLIP:
            return (yield from _ask_slip(player))
        case DealtPhase.NICK:
            return (yield from _ask_nick(player))
    return None  # The rest are the dealer's own moves.


def _ask_cutpurse(player: Player) -> Dialogue[Card]:
    state = player.state
    rule = help.cutpurse_rule(shadows=state.shadows)
    question = "Your new Cutpurse?" if state.trails[state.seat].guise else "Your Cutpurse?"
    return _pick(player, "dealt.cutpurse", question, state.hand.cards, rule)


def _ask_put_back(player: Player) -> Dialogue[moves.Intelligence]:
    state, rule = player.state, help.put_back_rule(shadows=player.state.shadows)
    assert state.drawn
    question = player.cast.line("Drew {}. Put back?", state.drawn, room=25)
    cards = (state.drawn, *state.targets(state.seat))
    old = yield from _pick(player, "dealt.put-back", question, cards, rule)
    return moves.Intelligence(state.drawn, old)


def _pick(
    player: Player, key: str, question: str, cards: Sequence[Card], rule: str
) -> Dialogue[Card]:
    # With a cell each, the OLED would take the keys for ways to step, and not name them.
    choices = [evolve(choice, cell=None) for choice in player.on_keys(cards, key)]
    show = [player.board(lit=cards)]
    return Choose(question, choices, key=key, show=show, rule=rule).unless_obvious()


# The Slip Phase: the Sigil, an ability and the three slips.


def _ask_slip(player: Player) -> Dialogue[Move]:
    state, on_map = player.state, _on_map(player)
    if state.doubles == moves.Ability("cha") and state.top and not state.slips:
        page = Page("On top of the deck", (Big(player.cast.name(state.top)),), key="dealt.top")
        yield from tell(page, rule=help.group_abilities(shadows=state.shadows)["cha"])
    chosen = yield from on_map.slip_card(state.unspent, _before_slips(player))
    return (yield from on_map.slip(chosen) if isinstance(chosen, str) else chosen())


def _on_map(player: Player) -> OnMap:
    """Where others can count the presses, the cursor must not start by the Cutpurse."""
    state = player.state
    near = _MIDDLE if player.watched else state.square.index(state.hand.cutpurse)
    return OnMap(player.cast, player.board, state.slips[-1].to if state.slips else near)


def _before_slips(player: Player) -> list[Choice[_Next]]:
    """Strength is not among them: the Nick offers its diagonals unasked."""
    state = player.state
    texts, found = help.group_abilities(shadows=state.shadows), list[Choice[_Next]]()
    if may_reroll(state):
        spend = partial(spend_sigil, state.throw.faces)
        found.append(Choice("Sigil", spend, key="sigil", detail="Reroll any of the dice"))
    if may_reset(state):
        found.append(
            Choice("Reset", partial(at_once, moves.Reset()), key="reset", detail="Regain the Sigil")
        )
    idle = ("str",) if state.hand.others else ("str", "con")
    usable = [trait for trait in usable_abilities(state) if trait not in idle]
    if len(usable) > 1:
        found.append(Choice("Ability", partial(_any_ability, player, usable), key="ability"))
    elif usable:
        (trait,) = usable
        label = Phrase(f"Use {TRAITS[trait]}", short=TRAITS[trait])
        found.append(Choice(label, partial(_use, player, trait), key=trait, detail=texts[trait]))
    return found


def _any_ability(player: Player, usable: Sequence[Trait]) -> Dialogue[Move]:
    texts = help.group_abilities(shadows=player.state.shadows)
    options = [Choice(TRAITS[trait], trait, detail=texts[trait]) for trait in usable]
    which = Choose(
        "Which ability?", options, key="ability.which", rule=help.DOUBLES_RULE, listed=True
    )
    return (yield from _use(player, (yield from which)))


def _use(player: Player, trait: Trait) -> Dialogue[Move]:
    rule = help.group_abilities(shadows=player.state.shadows)[trait]
    match trait:
        case "dex":
            return (yield from _on_map(player).dexterity(rule))
        case "wis":
            return (yield from _on_map(player).wisdom(rule))
        case "con":
            return moves.Constitution((yield from _ask_cutpurse(player)))
    return moves.Peek("int" if trait == "int" else "cha")


# The Nick Phase. Strength costs nothing by now, so it is taken when a diagonal needs it.


def _ask_nick(player: Player) -> Dialogue[tuple[Move, ...]]:
    state = player.state
    near = within_reach(state.square, state.hand.cutpurse, diagonals="str" in state.throw.abilities)
    near = [card for card in near if card not in state.dark]
    choices = _theft_choices(player, [card for card in near if card in state.targets(state.seat)])
    # Offered even where it cannot be made, since a question with one answer would show as such.
    if player.watched or (near and accusable(state)):
        choices.append(Choice("Reveal", None, Pad.LEFT, key="reveal"))
    choices.append(Choice("Pass", moves.Pass(), Pad.DOWN, key="pass"))
    question = Phrase("Steal, Reveal or pass?", short="Rob, Reveal or pass?")
    rule = f"{help.NICK_RULE} {help.PLACE_RULE}"
    prompt = Choose(question, choices, key="dealt.nick", show=[player.board()], rule=rule)
    while not (move := (yield from prompt) or (yield from _ask_reveal(player, near))):
        pass
    diagonal = not isinstance(move, moves.Pass) and move.card not in reach(state)
    return (STRENGTH, move) if diagonal else (move,)


def _theft_choices(
    player: Player, targets: list[Card]
) -> list[Choice[moves.StealFrom | moves.Pass | None]]:
    """The richest is on OK, unless the key would show that there was a choice."""
    cast = player.cast
    loot = {card: LOOT[place_of(cast.square.index(card))] for card in targets}
    keys = player.mixed((Pad.OK, Pad.UP, Pad.RIGHT), "steal")
    choices: list[Choice[moves.StealFrom | moves.Pass | None]] = []
    for card, pad in zip(sorted(targets, key=lambda card: -loot[card]), keys, strict=False):
        label = joined(
            Phrase("Steal from ", short=""), cast.name(card), f" {COINS.show(loot[card])}"
        )
        place, tag = cast.place(card), f"character={card}"
        choices.append(Choice(label, moves.StealFrom(card), pad, key=card, cell=place, tap=tag))
    return choices


def _ask_reveal(player: Player, near: list[Card]) -> Dialogue[moves.Accuse | None]:
    state, players = player.state, player.players
    if not (near and accusable(state)):
        why = "Nobody is next to you." if accusable(state) else "Nobody else has a Cutpurse yet."
        yield from tell(
            Page("No Reveal", (Text(why),), key="dealt.no-reveal"), rule=help.REVEAL_RULE
        )
        return None
    whose = seats(players, accusable(state))
    accused = Choose("Whose Cutpurse?", whose, key="reveal.accused", rule=help.REVEAL_RULE)
    seat = yield from accused.unless_obvious()
    show = [dealt_board(state, player.cast, players, state.seat, suspects_of=seat)]
    choices: list[Choice[Card | None]] = [*player.cast.choices(near)]
    if len(near) <= len(_ARROWS):
        brief = partial(player.cast.line, "{}", room=8)  # Five keys share two rows of the OLED.
        choices = [evolve(c, label=brief(c.value)) for c in player.on_keys(near, "reveal")]
        choices.append(Choice(Phrase("Nobody", short="No"), None, Pad.OK, key="no"))
    elif player.watched:  # A cursor's way across the map would point at the Cutpurse.
        mixed = player.cast.choices(player.mixed(near, "reveal"))
        choices, show = [evolve(choice, cell=None) for choice in mixed], []
    question = f"Who is {players[seat]}?"
    card = yield from Choose(
        question, choices, key="dealt.reveal", show=show, rule=help.REVEAL_RULE
    )
    return moves.Accuse(seat, card) if card else None


def read_deductions(state: DealtState, cast: Cast, players: Sequence[str]) -> Dialogue[None]:
    """From the menu. It shows only what the table has seen, so it does not count as coaching."""
    for page in deductions(state, cast, players):
        yield from tell(page, rule=help.CLUES_RULE)
