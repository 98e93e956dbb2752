"""The rules for two to six players. The Square and the secret cards stay on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.engine.errors import Illegal, require
from companion.engine.ledger import Ledger, State, Track
from companion.engine.moves import Move
from companion.games.eldris.cards import CARDS
from companion.games.eldris.dice import Throw
from companion.games.eldris.moves import Ability, By, Pass, Reset, Reveal, RollDice, Sigil, Steal
from companion.games.eldris.square import DOLLAR, LOOT

GOAL = 8 * DOLLAR
GUILD_REWARD = 2 * DOLLAR
FORFEIT = DOLLAR
SHADOWS_FROM = 5
"""From this many players, Targets are public and each player has a Shadow."""


@dataclass(frozen=True, slots=True)
class Thief:
    sigil: bool = True
    steals: int = 0
    loot: int = 0
    reveals: int = 0
    rewards: int = 0
    revealed: int = 0
    forfeits: int = 0


@dataclass(frozen=True, slots=True)
class Race(State):
    thieves: tuple[Thief, ...]
    throw: Throw = field(default_factory=Throw)
    latest: tuple[int, Move] | None = None
    """The last turn to end: whose it was, and how it ended."""

    @property
    def shadows(self) -> bool:
        return len(self.thieves) >= SHADOWS_FROM

    @property
    def standing(self) -> list[int]:
        """The seats that have not been eliminated."""
        return [s for s, thief in enumerate(self.thieves) if not self.shadows or thief.revealed < 2]

    @property
    def sigil(self) -> bool:
        return self.thieves[self.ledger.turn].sigil

    @property
    def deck_size(self) -> int:
        """What the recorded turns leave of the Townsfolk deck. It limits nothing."""
        dealt = 3 + 2 * len(self.thieves) if self.shadows else 3 * len(self.thieves)
        drawn = sum(t.steals + (0 if self.shadows else t.reveals) for t in self.thieves)
        return max(0, len(CARDS) - dealt - drawn)


def start(players: int, track: Track) -> Race:
    return Race(Ledger((0,) * players, track), (Thief(),) * players)


def apply(state: Race, move: Move, players: Sequence[str]) -> Race:
    if isinstance(move, RollDice | Steal | Reveal | Pass) and move.by:
        state = _skip_to(state, move.by, players, rolling=isinstance(move, RollDice))
    seat, throw = state.ledger.turn, state.throw
    thief = state.thieves[seat]
    if isinstance(move, Sigil | Reset | Ability) and state.ledger.track is Track.FULL:
        require(throw.faces, f"{players[seat]} has not rolled the Slip Dice")
    match move:
        case RollDice(faces):
            return replace(state, throw=throw.roll(faces))
        case Sigil(faces):
            state = replace(state, throw=throw.reroll(faces, thief.sigil))
            return _with(state, seat, replace(thief, sigil=False))
        case Reset():
            state = replace(state, throw=throw.reset(thief.sigil))
            return _with(state, seat, replace(thief, sigil=True))
        case Ability(trait):
            return replace(state, throw=throw.use(trait))
        case Steal(place):
            thief = replace(thief, steals=thief.steals + 1, loot=thief.loot + LOOT[place])
            state = _with(replace(state, ledger=state.ledger.pay(seat, LOOT[place])), seat, thief)
        case Reveal(accused, verdict):
            require(accused != seat, f"It is {players[seat]}'s turn: name another player")
            require(accused in state.standing, f"{players[accused]} is eliminated")
            state = _unmask(state, seat, accused) if verdict == "correct" else state
        case Pass():
            pass
        case _ if move.verb.startswith("ability"):
            raise Illegal("With two to six players an ability takes no more words")
        case _:
            raise Illegal("That line is for the solo game")
    return _end_turn(replace(state, latest=(seat, move)))


def turn_of(state: Race, seat: int, *, rolling: bool = False) -> Race:
    """Play on to this seat's turn, with everyone in between passing."""
    if rolling and (state.throw.faces or state.throw.claimed):
        state = _next_turn(state)
    while state.ledger.turn != seat:
        state = _next_turn(state)
    return state


def next_round(state: Race) -> Race:
    ledger = replace(state.ledger, turn=state.standing[0], round=state.ledger.round + 1)
    return replace(state, ledger=ledger, throw=Throw(), latest=None)


def richest_wins(state: Race) -> Race:
    return replace(state, ledger=state.ledger.finish(state.ledger.most(state.standing)))


def _skip_to(state: Race, by: By, players: Sequence[str], *, rolling: bool) -> Race:
    require(by.seat in state.standing, f"{players[by.seat]} is eliminated")
    if state.ledger.track is Track.FULL:
        require(by.seat == state.ledger.turn, f"It is {players[state.ledger.turn]}'s turn")
        return state
    return turn_of(state, by.seat, rolling=rolling)


def _with(state: Race, seat: int, thief: Thief) -> Race:
    return replace(state, thieves=(*state.thieves[:seat], thief, *state.thieves[seat + 1 :]))


def _unmask(state: Race, seat: int, accused: int) -> Race:
    paid = min(FORFEIT, state.ledger.scores[accused])
    ledger = state.ledger.transfer(accused, seat, paid).pay(seat, GUILD_REWARD)
    thief, victim = state.thieves[seat], state.thieves[accused]
    thief = replace(thief, reveals=thief.reveals + 1, rewards=thief.rewards + GUILD_REWARD + paid)
    victim = replace(victim, revealed=victim.revealed + 1, forfeits=victim.forfeits + paid)
    return _with(_with(replace(state, ledger=ledger), seat, thief), accused, victim)


def _end_turn(state: Race) -> Race:
    seat = state.ledger.turn
    if state.ledger.scores[seat] >= GOAL or state.standing == [seat]:
        return replace(state, ledger=state.ledger.finish([seat]), throw=Throw())
    return _next_turn(state)


def _next_turn(state: Race) -> Race:
    ledger = state.ledger
    turn = next((seat for seat in state.standing if seat > ledger.turn), state.standing[0])
    ledger = replace(ledger, turn=turn, round=ledger.round + (turn <= ledger.turn))
    return replace(state, ledger=ledger, throw=Throw())
