"""Two to six players with `dealer: companion`, which referees every card. Bots can play it.

`dealt_moves` says what each move does, and `dealt_secrets` who may know of it.
"""

from collections.abc import Sequence
from random import Random

from companion.engine.ledger import Ledger, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance, Observation, Playable
from companion.engine.rules import Step
from companion.games.eldris import moves
from companion.games.eldris.components import COINS, SLIP_DICE, Card, Trait, rerolled
from companion.games.eldris.rules import dealt_secrets, slipping
from companion.games.eldris.rules.dealt_moves import PLAYS, accusable, apply, hand_size, reach
from companion.games.eldris.rules.group import richest_wins
from companion.games.eldris.state import DealtPhase, DealtState, Hand, Nick, Thief, Trail

# What the seat that acts may do now. The dialogues and the bots both choose from these.


STRENGTH = moves.Ability("str")


def _legal_moves(state: DealtState) -> list[Move]:
    """A reroll or a peek is listed without its result, which is chance's move."""
    phase = state.phase
    if phase is DealtPhase.CUTPURSE:
        return list(map(moves.Cutpurse, state.hand.others))
    if state.drawn:
        cards = (state.drawn, *state.targets(state.seat))
        return [moves.Intelligence(state.drawn, old) for old in cards]
    found: list[Move] = [
        *(
            _nicks(state)
            if phase is DealtPhase.NICK
            else slipping.slip_moves(state.square, state.unspent)
        )
    ]
    if may_reroll(state):
        found += slipping.REROLL_MOVES
    elif may_reset(state):
        found.append(moves.Reset())
    for trait in usable_abilities(state):
        found += ability_moves(state, trait)
    return found


def _nicks(state: DealtState) -> list[Nick]:
    near = [card for card in reach(state) if card not in state.dark]
    return [
        *(moves.StealFrom(card) for card in near if card in state.targets(state.seat)),
        *(moves.Accuse(seat, card) for seat in accusable(state) for card in near),
        moves.Pass(),
    ]


def may_reroll(state: DealtState) -> bool:
    return not (state.slips or state.strength) and state.throw.may_reroll(state.sigil)


def may_reset(state: DealtState) -> bool:
    return not (state.slips or state.strength) and state.throw.may_reset(state.sigil)


def usable_abilities(state: DealtState) -> Sequence[Trait]:
    """Those that the dice offer, and that it is not too late or the deck too empty for."""
    if state.strength or not (offered := state.throw.abilities):
        return ()
    if state.slips:
        return ("str",) if "str" in offered else ()
    return [trait for trait in offered if state.deck or trait not in ("int", "cha")]


def ability_moves(state: DealtState, trait: Trait) -> Sequence[Move]:
    match trait:
        case "str":
            return [STRENGTH]
        case "dex":
            return slipping.DEXTERITY_MOVES
        case "wis":
            return slipping.wisdom_moves(state.square)
        case "con":
            return list(map(moves.Constitution, state.hand.cards))
    return [moves.Peek("int" if trait == "int" else "cha")]


# The companion's deck and dice. The deck keeps its order until Intelligence shuffles it, so
# playing again after an undo meets the same cards.


def _chance_move(state: DealtState, luck: Luck) -> Move:
    """The dice are those that a person's dialogue would roll with the same luck."""
    turn = state.ledger.round, state.ledger.turn
    match state.declared:
        case moves.Reroll(dice):
            new = slipping.roll_faces(luck, len(dice), "sigil", *turn)
            return moves.Sigil(rerolled(state.throw.faces, dice, new))
        case moves.Peek(trait):
            return (moves.Charisma if trait == "cha" else moves.Draw)(_deck(state, luck)[0])
    match state.phase:
        case DealtPhase.SQUARE:
            return slipping.deal_square(luck)
        case DealtPhase.DEAL:
            return moves.Deal(state.dealt, tuple(_deck(state, luck)[: hand_size(state)]))
        case DealtPhase.TARGET:
            return moves.Target(_deck(state, luck)[0])
    return moves.RollDice(slipping.roll_faces(luck, SLIP_DICE, "slip", *turn))


def _deck(state: DealtState, luck: Luck) -> list[Card]:
    """From the top down, as far as it is needed."""
    return [state.top] if state.top else luck.shuffled(state.deck, "deck", state.shuffles)


# The rules, as the engine calls them.


class DealtRules(Playable[DealtState]):
    moves = tuple(PLAYS)
    currency = COINS
    apply = staticmethod(apply)
    legal_moves = staticmethod(_legal_moves)
    chance_move = staticmethod(_chance_move)
    secret = staticmethod(dealt_secrets.secret)
    conceal = staticmethod(dealt_secrets.conceal)

    def start(self) -> DealtState:
        """Whatever track was asked for, a dealer has to be told of every move."""
        count = len(self.players)
        ledger = Ledger((0,) * count, Track.FULL)
        return DealtState(ledger, (Thief(),) * count, (Hand(),) * count, (Trail(),) * count)

    def actor(self, state: DealtState) -> int | Chance:
        return state.seat if state.deciding else CHANCE

    def due(self, state: DealtState, luck: Luck) -> Move | None:
        """All that chance does, but for a person's dice, which may be real ones."""
        rolls = state.phase is DealtPhase.ROLL or isinstance(state.declared, moves.Reroll)
        if state.deciding or (rolls and state.seat not in self.setup.bots):
            return None
        return _chance_move(state, luck)

    def stop(self, state: DealtState) -> DealtState:
        return richest_wins(state)

    judge = stop  # It pays nothing, so it can say again who has won.

    def determinise(self, seen: Observation[DealtState], rng: Random) -> DealtState:
        return dealt_secrets.determinise(seen.state, rng)

    def purpose(self, state: DealtState) -> tuple[object, ...]:
        done = state.rerolled, state.throw.claimed, len(state.slips)
        return len(state.turns), state.phase.name, *done

    def condensed(self, steps: Sequence[Step[DealtState]]) -> Sequence[Move]:
        implied = (moves.Reroll, moves.Peek, moves.Draw)
        return [s.move for s in steps if s is steps[-1] or not isinstance(s.move, implied)]
