"""The rules for two to six players. The Square and the secret cards stay on the table."""

from collections.abc import Collection, Sequence

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.games.eldris.components.dice import Throw
from companion.games.eldris.components.square import DOLLAR, LOOT
from companion.games.eldris.moves import Ability, By, Pass, Reset, Reveal, RollDice, Sigil, Steal
from companion.games.eldris.rules.base import EldrisRules
from companion.games.eldris.state.group import GroupState, Thief

GOAL = 8 * DOLLAR
GUILD_REWARD = 2 * DOLLAR
FORFEIT = DOLLAR


class GroupRules(EldrisRules[GroupState]):
    def start(self) -> GroupState:
        count = len(self.players)
        return GroupState(Ledger((0,) * count, self.setup.track), (Thief(),) * count)

    def apply(self, state: GroupState, move: Move) -> GroupState:
        return _apply(state, move, self.players)

    def tracks(self, move: Move) -> Collection[Track]:
        """Only solo lines belong to one track, and they are better refused for being solo."""
        return tuple(Track)

    def rejoin(self, state: GroupState) -> GroupState:
        ledger = evolve(state.ledger, turn=state.standing[0], round=state.ledger.round + 1)
        return evolve(state, ledger=ledger, throw=Throw(), latest=None)

    def final_scoring(self, state: GroupState) -> GroupState:
        """The richest who is still in wins."""
        return evolve(state, ledger=state.ledger.finish(state.ledger.most(state.standing)))

    def between_rounds(self, state: GroupState) -> bool:
        """Both tracks keep the same state, so nothing is lost at any point."""
        return True


def _apply(state: GroupState, move: Move, players: Sequence[str]) -> GroupState:
    if isinstance(move, RollDice | Steal | Reveal | Pass) and move.by:
        state = _skip_to(state, move.by, players, rolling=isinstance(move, RollDice))
    seat, throw = state.ledger.turn, state.throw
    thief = state.thieves[seat]
    if isinstance(move, Sigil | Reset | Ability) and state.ledger.track is Track.FULL:
        require(throw.faces, f"{players[seat]} has not rolled the Slip Dice")
    match move:
        case RollDice(faces):
            return evolve(state, throw=throw.roll(faces))
        case Sigil(faces):
            state = evolve(state, throw=throw.reroll(faces, thief.sigil))
            return _with(state, seat, evolve(thief, sigil=False))
        case Reset():
            state = evolve(state, throw=throw.reset(thief.sigil))
            return _with(state, seat, evolve(thief, sigil=True))
        case Ability(trait):
            return evolve(state, throw=throw.use(trait))
        case Steal(place):
            thief = evolve(thief, steals=thief.steals + 1, loot=thief.loot + LOOT[place])
            state = _with(evolve(state, ledger=state.ledger.pay(seat, LOOT[place])), seat, thief)
        case Reveal(accused, verdict):
            require(accused != seat, f"It is {players[seat]}'s turn: name another player")
            require(accused in state.standing, f"{players[accused]} is eliminated")
            state = _revealed(state, seat, accused) if verdict == "correct" else state
        case Pass():
            pass
        case _ if move.verb.startswith("ability"):
            raise Illegal("With two to six players an ability takes no more words")
        case _:
            raise Illegal("That line is for the solo game")
    return _end_turn(evolve(state, latest=(seat, move)))


def turn_of(state: GroupState, seat: int, *, rolling: bool = False) -> GroupState:
    """Play on to this seat's turn, with everyone in between passing."""
    if rolling and (state.throw.faces or state.throw.claimed):
        state = _next_turn(state)
    while state.ledger.turn != seat:
        state = _next_turn(state)
    return state


def _skip_to(state: GroupState, by: By, players: Sequence[str], *, rolling: bool) -> GroupState:
    require(by.seat in state.standing, f"{players[by.seat]} is eliminated")
    if state.ledger.track is Track.FULL:
        require(by.seat == state.ledger.turn, f"It is {players[state.ledger.turn]}'s turn")
        return state
    return turn_of(state, by.seat, rolling=rolling)


def _with(state: GroupState, seat: int, thief: Thief) -> GroupState:
    return evolve(state, thieves=(*state.thieves[:seat], thief, *state.thieves[seat + 1 :]))


def _revealed(state: GroupState, seat: int, accused: int) -> GroupState:
    paid = min(FORFEIT, state.ledger.scores[accused])
    ledger = state.ledger.transfer(accused, seat, paid).pay(seat, GUILD_REWARD)
    thief, victim = state.thieves[seat], state.thieves[accused]
    thief = evolve(thief, reveals=thief.reveals + 1, rewards=thief.rewards + GUILD_REWARD + paid)
    victim = evolve(victim, revealed=victim.revealed + 1, forfeits=victim.forfeits + paid)
    return _with(_with(evolve(state, ledger=ledger), seat, thief), accused, victim)


def _end_turn(state: GroupState) -> GroupState:
    seat = state.ledger.turn
    if state.ledger.scores[seat] >= GOAL or state.standing == [seat]:
        return evolve(state, ledger=state.ledger.finish([seat]), throw=Throw())
    return _next_turn(state)


def _next_turn(state: GroupState) -> GroupState:
    ledger = state.ledger
    turn = next((seat for seat in state.standing if seat > ledger.turn), state.standing[0])
    number = ledger.round if turn > ledger.turn else ledger.round + 1
    ledger = evolve(ledger, turn=turn, round=number)
    return evolve(state, ledger=ledger, throw=Throw())
