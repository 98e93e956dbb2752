"""What each line does to the game, and when it is refused."""

from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.grammar import either
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.engine.rules import CatchUp, Rules, Secret, Step
from companion.engine.setup import Setup
from companion.engine.views import Viewer
from companion.games.den import moves
from companion.games.den.components import (
    MOST_THIEVES,
    MOST_TOKENS,
    MOST_TREASURES,
    POWER_PRESTIGE,
    POWER_SPOTS,
    ROUNDS,
    Effect,
    FenceType,
    Treasure,
)
from companion.games.den.moves import MOVES, Scheme, Tokens
from companion.games.den.options import MAJORITIES, is_followed, read_majorities
from companion.games.den.rules import scoring, secrets
from companion.games.den.state import DenState, Phase, Round, Sale

_EXTRA_ACTIONS = {Effect.AGAIN: 1, Effect.TWICE: 2}


class DenRules(Rules[DenState], CatchUp[DenState]):
    moves = MOVES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._bonuses: tuple[moves.Bonus, ...] = setup.read(MAJORITIES, read_majorities, ())
        self.followed = is_followed(setup)

    def start(self) -> DenState:
        return DenState(Ledger((0,) * len(self.players), self.setup.track), bonuses=self._bonuses)

    def apply(self, state: DenState, move: Move) -> DenState:
        if isinstance(move, moves.ACTIONS):
            return self._act(_thieving(state), move)
        match move:
            case moves.Scouted():
                require(state.phase is Phase.SCOUTING, "This round's Scouting is over")
                return _thieving(state)
            case moves.Gain(seat, prestige, None):
                return _sell(_thieving(state), seat, None, prestige)
            case moves.Gain(seat, prestige, Treasure() as treasure):
                return _deliver(_thieving(state), seat, treasure, prestige)
            case moves.Cleanup():
                return _clean_up(_thieving(state))
            case moves.Direction(seat):
                return self._hand_over(state, seat)
            case moves.Bonus(kind, prestige):
                require(not state.scored, "The majorities are already paid: fix a score instead")
                require(prestige >= 0, f"The bonus for {kind.plural} cannot be below 0")
                return replace(state, bonuses=(*state.bonuses, move))
            case moves.Most():
                return _majority(state, move)
            case moves.Scheme():
                return self._scheme(state, move)
        assert isinstance(move, moves.Tokens)
        return self._tokens(state, move)

    def adjusted(self, state: DenState) -> DenState:
        return scoring.settle(state) if state.scored else state

    def secret(self, step: Step[DenState], now: DenState) -> Secret | None:
        return secrets.of_move(step, now)

    def conceal(self, state: DenState, viewer: Viewer) -> DenState:
        return secrets.conceal(state, viewer)

    def between_rounds(self, state: DenState) -> bool:
        return state.phase in (Phase.SCOUTING, Phase.CLEANUP)

    # Fences that were taken unseen leave the majorities unknown, so both skips go on guided.

    def rejoin(self, state: DenState) -> DenState:
        if state.ledger.round == ROUNDS:
            return self.final_scoring(state)
        first, *tied = state.ledger.fewest()
        ledger = replace(state.ledger, track=Track.GUIDE, round=state.ledger.round + 1, turn=first)
        holder = None if tied else first
        return replace(state, ledger=ledger, phase=Phase.SCOUTING, holder=holder, round=Round())

    def final_scoring(self, state: DenState) -> DenState:
        if state.scored:
            return scoring.settle(state)
        if state.phase in (Phase.MAJORITIES, Phase.SCHEMES):
            return state
        ledger = replace(state.ledger, track=Track.GUIDE, round=ROUNDS)
        return _clean_up(replace(state, ledger=ledger, holder=state.holder or 0))

    def _act(self, state: DenState, move: Move) -> DenState:
        seat, owed = state.ledger.turn, state.round.owed
        if owed and not isinstance(move, moves.Steal):
            allowed = "a Steal or a Fence" if state.round.may_fence else "a Steal"
            require(
                state.round.may_fence and isinstance(move, moves.Fence),
                f"{self.players[seat]}'s Power tile calls for {allowed}",
            )
        match move:
            case moves.Fence(FenceType() as kind, prestige):
                state = _sell(state, seat, kind, prestige)
            case moves.Fence(_, prestige):
                require(
                    state.round.may_use_rivals_fence,
                    "Only the Power tile for a taken spot uses a rival's Fence",
                )
                state = _sell(state, seat, None, prestige)
            case moves.Witch(treasure, prestige):
                state = _deliver(state, seat, treasure, prestige)
            case moves.Power():
                state = _use_power(state, move)
            case moves.Pass():
                state = replace(
                    state, round=replace(state.round, passed=state.round.passed | {seat})
                )
        if owed:
            state = replace(state, round=replace(state.round, owed=owed - 1))
        return state if state.round.owed else _next_turn(state)

    def _hand_over(self, state: DenState, seat: int) -> DenState:
        if state.holder is not None:
            require(state.ledger.round < ROUNDS, "The Direction tile stays put after round 3")
            require(
                state.phase is Phase.CLEANUP, "The Direction tile moves once everyone has passed"
            )
        fewest = state.ledger.fewest()
        owners = either(self.players[each] for each in fewest)
        require(seat in fewest, f"The Direction tile goes to the fewest Prestige: {owners}")
        number = state.ledger.round + 1 if state.phase is Phase.CLEANUP else state.ledger.round
        ledger = replace(state.ledger, round=number, turn=seat)
        return replace(state, ledger=ledger, phase=Phase.SCOUTING, holder=seat)

    def _scheme(self, state: DenState, scheme: Scheme) -> DenState:
        shown = [each.seat for each in state.schemes]
        require(scheme.seat not in shown, f"{self.players[scheme.seat]}'s Scheme is already scored")
        require(
            state.phase is not Phase.MAJORITIES, "Count all seven Fence types before the Schemes"
        )
        require(
            state.phase is Phase.SCHEMES, "Schemes are shown once everyone has passed in round 3"
        )
        require(min(scheme.sets, scheme.worth) >= 0, "A Scheme's sets and worth cannot be below 0")
        state = replace(state, schemes=(*state.schemes, scheme))
        if not state.scored:
            return _await_scheme(state)
        if unknown := scoring.unpriced(state):
            kind = unknown[0]
            raise Illegal(
                f"First give the board's bonus for the most {kind.plural}: bonus {kind} N"
            )
        return scoring.score(state)

    def _tokens(self, state: DenState, tokens: Tokens) -> DenState:
        name = self.players[tokens.seat]
        require(
            state.phase is Phase.TIEBREAK, "Tokens are counted only for a tie after the Schemes"
        )
        require(tokens.seat in state.ledger.most(), f"{name} is not tied for the most Prestige")
        require(tokens.seat in scoring.uncounted(state), f"{name}'s tokens are already counted")
        require(
            0 <= tokens.count <= MOST_TOKENS,
            f"A board holds 0 to {MOST_TOKENS} tokens: {MOST_TREASURES} Treasures and "
            f"{MOST_THIEVES} Thieves",
        )
        return scoring.settle(replace(state, tokens=(*state.tokens, tokens)))


def _thieving(state: DenState) -> DenState:
    """The state in the Thieving phase, which any action starts: `scouted` is optional."""
    require(state.playing, "Everyone has passed, so this round's Thieving is over")
    require(state.holder is not None, "First say who has the Direction tile")
    return state if state.phase is Phase.THIEVING else replace(state, phase=Phase.THIEVING)


def _pay(state: DenState, seat: int, prestige: int) -> DenState:
    require(prestige >= 0, "Prestige gained cannot be below 0")
    return replace(state, ledger=state.ledger.pay(seat, prestige))


def _sell(state: DenState, seat: int, kind: FenceType | None, prestige: int) -> DenState:
    sale = Sale(state.ledger.round, seat, kind, prestige)
    return _pay(replace(state, sales=(*state.sales, sale)), seat, prestige)


def _deliver(state: DenState, seat: int, treasure: Treasure, prestige: int) -> DenState:
    taken = state.round.witch
    require(treasure not in taken, f"The Witch already has her {treasure.title()} this round")
    return _pay(
        replace(state, round=replace(state.round, witch=taken | {treasure})), seat, prestige
    )


def _use_power(state: DenState, power: moves.Power) -> DenState:
    used = state.round.powers
    require(len(used) < POWER_SPOTS, "All three Power tiles are taken this round")
    if power.tile:
        require(power.power_tile, f"That is not what the {power.tile} tile does")
        require(all(p.tile is not power.tile for p in used), "That Power tile is taken this round")
    owed = _EXTRA_ACTIONS.get(power.effect, 0) if power.effect else 0
    state = replace(state, round=replace(state.round, powers=(*used, power), owed=owed))
    if power.effect is Effect.PRESTIGE:
        return _pay(state, state.ledger.turn, POWER_PRESTIGE)
    return state


def _next_turn(state: DenState) -> DenState:
    count, step = len(state.seats), 1 if state.clockwise else -1
    for distance in range(1, count + 1):
        if (seat := (state.ledger.turn + step * distance) % count) not in state.round.passed:
            return replace(state, ledger=replace(state.ledger, turn=seat))
    return _clean_up(state)


def _clean_up(state: DenState) -> DenState:
    state = replace(state, round=Round())
    if state.ledger.round < ROUNDS:
        return replace(state, phase=Phase.CLEANUP)
    if state.guided:
        return replace(state, phase=Phase.MAJORITIES)
    return _await_scheme(replace(state, majorities=scoring.count_majorities(state)))


def _majority(state: DenState, most: moves.Most) -> DenState:
    require(state.majorities or state.phase is Phase.MAJORITIES, "Fences are counted after round 3")
    counted = [each.type for each in state.majorities]
    require(most.type not in counted, f"The {most.type.plural} are already counted")
    state = replace(state, majorities=(*state.majorities, most))
    return _await_scheme(state) if len(state.majorities) == len(FenceType) else state


def _await_scheme(state: DenState) -> DenState:
    seat = min(set(state.seats) - {scheme.seat for scheme in state.schemes})
    return replace(state, ledger=replace(state.ledger, turn=seat), phase=Phase.SCHEMES)
