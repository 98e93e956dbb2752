"""What each line does to the game, and when it is refused."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.errors import Illegal, require
from companion.engine.grammar import either
from companion.engine.ledger import Track
from companion.engine.moves import Move
from companion.games.den import moves as m
from companion.games.den import scoring
from companion.games.den.components import (
    MOST_THIEVES,
    MOST_TOKENS,
    MOST_TREASURES,
    POWER_PRESTIGE,
    POWER_SPOTS,
    ROUNDS,
    tile_of,
)
from companion.games.den.state import Den, Phase, Round, Sale

Names = Sequence[str]
_EXTRA_ACTIONS = {m.Effect.AGAIN: 1, m.Effect.TWICE: 2}


def apply(state: Den, move: Move, names: Names) -> Den:
    if isinstance(move, m.ACTIONS):
        require(not state.guided, "A guided game takes only what scores: gain NAME N")
        return _act(_thieving(state), move, names)
    if isinstance(move, m.GUIDED):
        require(state.guided, f"{move.verb} is for a guided game, and this one is fully tracked")
    match move:
        case m.Scouted():
            require(state.phase is Phase.SCOUTING, "This round's Scouting is over")
            return _thieving(state)
        case m.Gain(seat, prestige, None):
            return _sell(_thieving(state), seat, None, prestige)
        case m.Gain(seat, prestige, m.Treasure() as treasure):
            return _deliver(_thieving(state), seat, treasure, prestige)
        case m.Cleanup():
            return _clean_up(_thieving(state))
        case m.Direction(seat):
            return _hand_over(state, seat, names)
        case m.Bonus(kind, prestige):
            require(not state.scored, "The majorities are already paid: fix a score instead")
            require(prestige >= 0, f"The bonus for {kind.plural} cannot be below 0")
            return replace(state, bonuses=(*state.bonuses, move))
        case m.Most():
            return _majority(state, move)
        case m.Scheme():
            return _scheme(state, move, names)
    assert isinstance(move, m.Tokens)
    return _tokens(state, move, names)


def _thieving(state: Den) -> Den:
    require(state.playing, "Everyone has passed, so this round's Thieving is over")
    require(state.holder is not None, "First say who has the Direction tile")
    return state if state.phase is Phase.THIEVING else replace(state, phase=Phase.THIEVING)


def extra_fence(state: Den) -> bool:
    """Whether the action that a Power tile gave may be a Fence."""
    return state.round.powers[-1].tile is not m.Tile.OWNER


def rivals_fence(state: Den) -> bool:
    """Whether the player may now sell to a Fence that an opponent keeps."""
    crowding = (m.Power(m.Effect.AGAIN), m.Power(m.Effect.AGAIN, m.Tile.CROWD))
    return bool(state.round.owed) and state.round.powers[-1] in crowding


def _act(state: Den, move: Move, names: Names) -> Den:
    seat, owed = state.ledger.turn, state.round.owed
    if owed:
        fences = extra_fence(state)
        require(
            isinstance(move, m.Steal) or (fences and isinstance(move, m.Fence)),
            f"{names[seat]}'s Power tile calls for a Steal" + " or a Fence" * fences,
        )
    match move:
        case m.Fence(m.FenceType() as kind, prestige):
            state = _sell(state, seat, kind, prestige)
        case m.Fence(_, prestige):
            require(
                rivals_fence(state), "Only the Power tile for a taken spot uses a rival's Fence"
            )
            state = _sell(state, seat, None, prestige)
        case m.Witch(treasure, prestige):
            state = _deliver(state, seat, treasure, prestige)
        case m.Power():
            state = _use_power(state, move)
        case m.Pass():
            state = replace(state, round=replace(state.round, passed=state.round.passed | {seat}))
    if owed:
        state = replace(state, round=replace(state.round, owed=owed - 1))
    return state if state.round.owed else _next_turn(state)


def _pay(state: Den, seat: int, prestige: int) -> Den:
    require(prestige >= 0, "Prestige gained cannot be below 0")
    return replace(state, ledger=state.ledger.pay(seat, prestige))


def _sell(state: Den, seat: int, kind: m.FenceType | None, prestige: int) -> Den:
    sale = Sale(state.ledger.round, seat, kind, prestige)
    return _pay(replace(state, sales=(*state.sales, sale)), seat, prestige)


def _deliver(state: Den, seat: int, treasure: m.Treasure, prestige: int) -> Den:
    taken = state.round.witch
    require(treasure not in taken, f"The Witch already has her {treasure.title()} this round")
    return _pay(
        replace(state, round=replace(state.round, witch=taken | {treasure})), seat, prestige
    )


def _use_power(state: Den, power: m.Power) -> Den:
    used = state.round.powers
    require(len(used) < POWER_SPOTS, "All three Power tiles are taken this round")
    if power.tile:
        require(tile_of(power), f"That is not what the {power.tile} tile does")
        require(all(p.tile is not power.tile for p in used), "That Power tile is taken this round")
    owed = _EXTRA_ACTIONS.get(power.effect, 0) if power.effect else 0
    state = replace(state, round=replace(state.round, powers=(*used, power), owed=owed))
    return _pay(state, state.ledger.turn, POWER_PRESTIGE * (power.effect is m.Effect.PRESTIGE))


def _next_turn(state: Den) -> Den:
    count, step = len(state.seats), 1 if state.clockwise else -1
    for distance in range(1, count + 1):
        if (seat := (state.ledger.turn + step * distance) % count) not in state.round.passed:
            return replace(state, ledger=replace(state.ledger, turn=seat))
    return _clean_up(state)


def _clean_up(state: Den) -> Den:
    state = replace(state, round=Round())
    if state.ledger.round < ROUNDS:
        return replace(state, phase=Phase.CLEANUP)
    if state.guided:
        return replace(state, phase=Phase.MAJORITIES)
    return _await_scheme(replace(state, majorities=scoring.count_majorities(state)))


def _hand_over(state: Den, seat: int, names: Names) -> Den:
    if state.holder is not None:
        require(state.ledger.round < ROUNDS, "The Direction tile stays put after round 3")
        require(state.phase is Phase.CLEANUP, "The Direction tile moves once everyone has passed")
    fewest = state.ledger.fewest()
    owners = either(names[each] for each in fewest)
    require(seat in fewest, f"The Direction tile goes to the fewest Prestige: {owners}")
    number = state.ledger.round + (state.phase is Phase.CLEANUP)
    ledger = replace(state.ledger, round=number, turn=seat)
    return replace(state, ledger=ledger, phase=Phase.SCOUTING, holder=seat)


def _majority(state: Den, most: m.Most) -> Den:
    require(state.majorities or state.phase is Phase.MAJORITIES, "Fences are counted after round 3")
    counted = [each.type for each in state.majorities]
    require(most.type not in counted, f"The {most.type.plural} are already counted")
    state = replace(state, majorities=(*state.majorities, most))
    return _await_scheme(state) if len(state.majorities) == len(m.FenceType) else state


def _await_scheme(state: Den) -> Den:
    seat = min(set(state.seats) - {scheme.seat for scheme in state.schemes})
    return replace(state, ledger=replace(state.ledger, turn=seat), phase=Phase.SCHEMES)


def _scheme(state: Den, scheme: m.Scheme, names: Names) -> Den:
    shown = [each.seat for each in state.schemes]
    require(scheme.seat not in shown, f"{names[scheme.seat]}'s Scheme is already scored")
    require(state.phase is not Phase.MAJORITIES, "Count all seven Fence types before the Schemes")
    require(state.phase is Phase.SCHEMES, "Schemes are shown once everyone has passed in round 3")
    require(min(scheme.sets, scheme.worth) >= 0, "A Scheme's sets and worth cannot be below 0")
    state = replace(state, schemes=(*state.schemes, scheme))
    if not state.scored:
        return _await_scheme(state)
    if unknown := scoring.unpriced(state):
        kind = unknown[0]
        raise Illegal(f"First give the board's bonus for the most {kind.plural}: bonus {kind} N")
    return scoring.score(state)


def _tokens(state: Den, tokens: m.Tokens, names: Names) -> Den:
    name = names[tokens.seat]
    require(state.phase is Phase.TIEBREAK, "Tokens are counted only for a tie after the Schemes")
    require(tokens.seat in state.ledger.most(), f"{name} is not tied for the most Prestige")
    require(tokens.seat in scoring.uncounted(state), f"{name}'s tokens are already counted")
    require(
        0 <= tokens.count <= MOST_TOKENS,
        f"A board holds 0 to {MOST_TOKENS} tokens: {MOST_TREASURES} Treasures and "
        f"{MOST_THIEVES} Thieves",
    )
    return scoring.settle(replace(state, tokens=(*state.tokens, tokens)))


# Fences that were taken unseen leave the majorities unknown, so both skips go on guided.


def rejoin(state: Den) -> Den:
    if state.ledger.round == ROUNDS:
        return final_scoring(state)
    first, *tied = state.ledger.fewest()
    ledger = replace(state.ledger, track=Track.GUIDE, round=state.ledger.round + 1, turn=first)
    holder = None if tied else first
    return replace(state, ledger=ledger, phase=Phase.SCOUTING, holder=holder, round=Round())


def final_scoring(state: Den) -> Den:
    if state.scored:
        return scoring.settle(state)
    if state.phase in (Phase.MAJORITIES, Phase.SCHEMES):
        return state
    ledger = replace(state.ledger, track=Track.GUIDE, round=ROUNDS)
    return _clean_up(replace(state, ledger=ledger, holder=state.holder or 0))
