"""The rules of Thieves Den: what each line does to the game, and when it is refused."""

from collections.abc import Collection, Sequence

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger, Track
from companion.engine.moves import Move
from companion.engine.rules import CatchUp, Rules, Secret, Step
from companion.engine.setup import BadHeader, Setup
from companion.engine.views import Viewer
from companion.engine.words import either
from companion.games.den import moves
from companion.games.den.components import (
    DRAFTED,
    MOST_THIEVES,
    MOST_TOKENS,
    MOST_TREASURES,
    POWER_PRESTIGE,
    POWER_SPOTS,
    ROUNDS,
    SPARES,
    STEAL_LOOT,
    Effect,
    FenceType,
    Treasure,
)
from companion.games.den.moves import MOVES, Most, Scheme, Tokens, orders
from companion.games.den.options import HEAD_START, MAJORITIES, is_followed, read_majorities
from companion.games.den.state import DenState, Magistrate, Phase, Sale

_EXTRA_ACTIONS = {Effect.AGAIN: 1, Effect.TWICE: 2}


class DenRules(Rules[DenState], CatchUp[DenState]):
    moves = MOVES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        majorities: dict[FenceType, int] = setup.read(MAJORITIES, read_majorities, {})
        self._bonuses = tuple(moves.Bonus(*bonus) for bonus in majorities.items())
        self.followed = is_followed(setup)
        # In a full record a bot's seat has ordinary lines, like anyone's.
        self._bots = setup.bots if setup.track is Track.GUIDE else {}
        if self._bots and not setup.people:
            raise BadHeader("bots", "The Magistrate needs a person to move its cards")

    def start(self) -> DenState:
        head_start = int(self.setup.terms.get(HEAD_START.key, 0))
        scores = tuple(head_start if seat in self._bots else 0 for seat in range(len(self.players)))
        magistrates = tuple(Magistrate(seat, level) for seat, level in sorted(self._bots.items()))
        ledger = Ledger(scores, self.setup.track)
        return DenState(ledger, bonuses=self._bonuses, magistrates=magistrates)

    def tracks(self, move: Move) -> Collection[Track]:
        return (Track.GUIDE,) if self._bots and isinstance(move, moves.Pass) else move.tracks

    def apply(self, state: DenState, move: Move) -> DenState:
        if self._bots and isinstance(move, _MAGISTRATE_GAME):
            return _with_magistrate(state, move, self.players)
        if isinstance(move, orders.MOVES):
            raise Illegal(f"{move.verb} is for a guided game with a bot, as in: bots: Bo=easy")
        if isinstance(move, moves.ACTIONS):
            return self._act(_in_thieving(state), move)
        match move:
            case moves.Scouted():
                require(state.phase is Phase.SCOUTING, "This round's Scouting is over")
                return _in_thieving(state)
            case moves.Gain(seat, prestige, treasure):
                return _gain(_in_thieving(state), seat, prestige, treasure)
            case moves.Cleanup():
                return _clean_up(_in_thieving(state))
            case moves.Location(seat, change):
                require(state.playing, "Locations are used during Scouting and Thieving")
                return evolve(state, ledger=state.ledger.pay(seat, change))
            case moves.Direction(seat):
                return self._hand_over(state, seat)
            case moves.Bonus(kind, prestige):
                require(not state.scored, "The majorities are already paid: fix a score instead")
                require(prestige >= 0, f"The bonus for {kind.plural} cannot be below 0")
                return evolve(state, bonuses=(*state.bonuses, move))
            case moves.Most():
                return _majority(state, move)
            case moves.Scheme():
                return self._scheme(state, move)
        assert isinstance(move, moves.Tokens)
        return self._tokens(state, move)

    def judge(self, state: DenState) -> DenState:
        return _finish(state)

    def adjusted(self, state: DenState) -> DenState:
        return _settle_winners(state) if state.scored else state

    def secret(self, step: Step[DenState], now: DenState) -> Secret | None:
        """Only its owner knows a Fence's type while it lies face down: Cleanup to first Scheme."""
        if isinstance(step.move, moves.Fence) and not now.face_up(step.before.ledger.round):
            return Secret((step.before.ledger.turn,), ("type",))
        return None

    def conceal(self, state: DenState, viewer: Viewer) -> DenState:
        sales = tuple(
            sale
            if not sale.type or sale.seat == viewer or state.face_up(sale.round)
            else evolve(sale, type=None)
            for sale in state.sales
        )
        # A full game counts the majorities itself, while a guided one is told them in the open.
        majorities = state.majorities if state.guided or state.fences_shown else ()
        return evolve(state, sales=sales, majorities=majorities)

    def reveals(self, move: Move) -> bool:
        """A game that is only added up had been played out before its first line."""
        return move.reveals and self.followed

    def decides(self, step: Step[DenState]) -> bool:
        """A game that follows no turns is only told what has scored."""
        return step.before.follows_turns and not step.move.report

    def gives_order(self, state: DenState) -> bool:
        return state.phase is Phase.THIEVING and state.magistrate(state.ledger.turn) is not None

    def between_rounds(self, state: DenState) -> bool:
        return state.phase in (Phase.SCOUTING, Phase.CLEANUP)

    # After either skip the game goes on guided, since it has not seen which Fences were taken.

    def rejoin(self, state: DenState) -> DenState:
        if state.ledger.round == ROUNDS:
            return self.final_scoring(state)
        first, *tied = state.ledger.fewest()
        ledger = evolve(state.ledger, track=Track.GUIDE, round=state.ledger.round + 1, turn=first)
        holder = None if tied else first
        return evolve(state.cleared(), ledger=ledger, phase=Phase.SCOUTING, holder=holder)

    def final_scoring(self, state: DenState) -> DenState:
        if state.scored:
            return _settle_winners(state)
        if state.phase in (Phase.MAJORITIES, Phase.SCHEMES):
            return state
        ledger = evolve(state.ledger, track=Track.GUIDE, round=ROUNDS)
        return _clean_up(evolve(state, ledger=ledger, holder=state.holder or 0))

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
                state = _pass_out(state)
        return _end_action(state, extra=owed > 0)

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
        ledger = evolve(state.ledger, round=number, turn=seat)
        return evolve(state, ledger=ledger, phase=Phase.SCOUTING, holder=seat)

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
        state = evolve(state, schemes=(*state.schemes, scheme))
        if not state.scored:
            return _await_scheme(state)
        if unknown := unpriced_majorities(state):
            kind = unknown[0]
            raise Illegal(
                f"First give the board's bonus for the most {kind.plural}: bonus {kind} N"
            )
        return _pay_final_scores(state)

    def _tokens(self, state: DenState, tokens: Tokens) -> DenState:
        name = self.players[tokens.seat]
        require(
            state.phase is Phase.TIEBREAK, "Tokens are counted only for a tie after the Schemes"
        )
        require(tokens.seat in state.ledger.most(), f"{name} is not tied for the most Prestige")
        require(tokens.seat in _tokens_uncounted(state), f"{name}'s tokens are already counted")
        require(
            0 <= tokens.count <= MOST_TOKENS,
            f"A board holds 0 to {MOST_TOKENS} tokens: {MOST_TREASURES} Treasures and "
            f"{MOST_THIEVES} Thieves",
        )
        return _settle_winners(evolve(state, tokens=(*state.tokens, tokens)))


def _use_power(state: DenState, power: moves.Power) -> DenState:
    used = state.round.powers
    require(len(used) < POWER_SPOTS, "All three Power tiles are taken this round")
    if power.tile:
        require(power.power_tile, f"That is not what the {power.tile} tile does")
        require(all(p.tile is not power.tile for p in used), "That Power tile is taken this round")
    owed = _EXTRA_ACTIONS.get(power.effect, 0) if power.effect else 0
    state = state.with_power(power).with_round(
        evolve(state.round, powers=(*used, power), owed=owed)
    )
    if power.effect is Effect.PRESTIGE:
        return _pay(state, state.ledger.turn, POWER_PRESTIGE)
    return state


def _majority(state: DenState, most: moves.Most) -> DenState:
    require(state.majorities or state.phase is Phase.MAJORITIES, "Fences are counted after round 3")
    counted = [each.type for each in state.majorities]
    require(most.type not in counted, f"The {most.type.plural} are already counted")
    state = evolve(state, majorities=(*state.majorities, most))
    return _await_scheme(state) if len(state.majorities) == len(FenceType) else state


# What every way of playing a round shares: scoring on the track, and passing the turn on.


def _in_thieving(state: DenState) -> DenState:
    """The state in the Thieving phase, which any action starts: `scouted` is optional."""
    require(state.playing, "Everyone has passed, so this round's Thieving is over")
    require(state.holder is not None, "First say who has the Direction tile")
    return state if state.phase is Phase.THIEVING else evolve(state, phase=Phase.THIEVING)


def _pay(state: DenState, seat: int, prestige: int) -> DenState:
    require(prestige >= 0, "Prestige gained cannot be below 0")
    return evolve(state, ledger=state.ledger.pay(seat, prestige))


def _sell(
    state: DenState, seat: int, kind: FenceType | None, prestige: int, size: int | None = None
) -> DenState:
    sale = Sale(state.ledger.round, seat, kind, prestige, size)
    return _pay(evolve(state, sales=(*state.sales, sale)), seat, prestige)


def _deliver(state: DenState, seat: int, treasure: Treasure, prestige: int) -> DenState:
    taken = state.round.witch
    require(treasure not in taken, f"The Witch already has her {treasure.title()} this round")
    return _pay(state.with_round(evolve(state.round, witch=taken | {treasure})), seat, prestige)


def _gain(state: DenState, seat: int, prestige: int, treasure: Treasure | None) -> DenState:
    if treasure:
        return _deliver(state, seat, treasure, prestige)
    return _sell(state, seat, None, prestige)


def _pass_out(state: DenState) -> DenState:
    passed = state.round.passed | {state.ledger.turn}
    return state.with_round(evolve(state.round, passed=passed))


def _end_action(state: DenState, *, extra: bool) -> DenState:
    """Count off an `extra` action that a Power tile gave. The turn ends once none is owed."""
    if extra:
        state = state.with_round(evolve(state.round, owed=state.round.owed - 1))
    return state if state.round.owed else _next_turn(state)


def _next_turn(state: DenState) -> DenState:
    for seat in state.after(state.ledger.turn):
        if seat not in state.round.passed:
            return evolve(state, ledger=evolve(state.ledger, turn=seat))
    return _clean_up(state)


def _clean_up(state: DenState) -> DenState:
    state = state.cleared()
    if state.ledger.round < ROUNDS:
        return evolve(state, phase=Phase.CLEANUP)
    if state.guided:
        return evolve(state, phase=Phase.MAJORITIES)
    return _await_scheme(evolve(state, majorities=_count_majorities(state)))


def _await_scheme(state: DenState) -> DenState:
    seat = min(set(state.seats) - {scheme.seat for scheme in state.schemes})
    return evolve(state, ledger=evolve(state.ledger, turn=seat), phase=Phase.SCHEMES)


# Final scoring, the same on both tracks: majorities, Schemes and the token tiebreak.


def _count_majorities(state: DenState) -> tuple[Most, ...]:
    """From the Fences of a fully tracked game."""
    return tuple(Most(kind, _sole_leader(state, kind)) for kind in FenceType)


def _sole_leader(state: DenState, kind: FenceType) -> int | None:
    counts = [state.fences(seat, kind) for seat in state.seats]
    return counts.index(max(counts)) if counts.count(max(counts)) == 1 else None


def unpriced_majorities(state: DenState) -> list[FenceType]:
    """The majorities that someone has won, and whose bonus is still unknown."""
    won = (most.type for most in state.majorities if most.seat is not None)
    return [kind for kind in won if state.bonus(kind) is None]


def majority_prestige(state: DenState, seat: int) -> int:
    return sum(state.bonus(most.type) or 0 for most in state.majorities if most.seat == seat)


def scheme_prestige(state: DenState, seat: int) -> int:
    return sum(scheme.sets * scheme.worth for scheme in state.schemes if scheme.seat == seat)


def _pay_final_scores(state: DenState) -> DenState:
    ledger = state.ledger
    for seat in state.seats:
        ledger = ledger.pay(seat, majority_prestige(state, seat) + scheme_prestige(state, seat))
    return _settle_winners(evolve(state, ledger=ledger, phase=Phase.TIEBREAK))


def _tokens_uncounted(state: DenState) -> list[int]:
    """The players tied for the win whose tokens are still to be counted."""
    tied, counted = state.ledger.most(), {tokens.seat for tokens in state.tokens}
    return [seat for seat in tied if seat not in counted] if len(tied) > 1 else []


def _settle_winners(state: DenState) -> DenState:
    """End a scored game, unless a tie still waits for tokens."""
    if waiting := _tokens_uncounted(state):
        return evolve(state, ledger=evolve(state.ledger, turn=waiting[0]))
    return _finish(state)


def _finish(state: DenState) -> DenState:
    """A correction may leave somebody level whose tokens were never counted, and who may win."""
    counts, level = {tokens.seat: tokens.count for tokens in state.tokens}, state.ledger.most()
    most = max(counts.get(seat, 0) for seat in level)
    winners = [seat for seat in level if counts.get(seat, most) == most]
    return evolve(state, ledger=state.ledger.finish(winners))


# What the lines of a game with the Magistrate do.
#
# These rules take any order that it can pay for. Which order it gives is decided in `bots`, so that
# may change without changing an old game.


_MAGISTRATE_GAME = (*orders.MOVES, moves.Gain, moves.Pass)


def _with_magistrate(state: DenState, move: Move, players: Sequence[str]) -> DenState:
    if isinstance(move, orders.Draft):
        return _draft(state, move, players)
    state = _in_thieving(state)
    bot, name = state.magistrate(state.ledger.turn), players[state.ledger.turn]
    if not isinstance(move, orders.Order | orders.Cannot):
        require(not bot, f"It is {name}'s turn, which takes an order")
        return _persons_turn(state, move, players)
    if not bot:
        raise Illegal(f"It is {name}'s turn, and only a bot takes orders")
    if isinstance(move, orders.Cannot):
        _carry_out(state, bot, move.action, orders.Took(1, 0), name)  # Only to check the order.
        return _with_bot(state, _thwarted(bot, move.action))
    is_fence = isinstance(move.action, orders.Fence)
    require(is_fence == bool(move.took), "A Fence, and no other order, ends in: took SIZE PRESTIGE")
    bot = evolve(bot, no_fence=False)
    return _next_turn(_carry_out(_with_bot(state, bot), bot, move.action, move.took, name))


def _bot_at(state: DenState, seat: int, players: Sequence[str]) -> Magistrate:
    if not (bot := state.magistrate(seat)):
        raise Illegal(f"{players[seat]} is not a bot")
    return bot


def _with_bot(state: DenState, bot: Magistrate) -> DenState:
    bot = evolve(bot, loot=min(bot.loot, MOST_TREASURES), thieves=min(bot.thieves, MOST_THIEVES))
    others = state.magistrates
    return evolve(state, magistrates=tuple(bot if old.seat == bot.seat else old for old in others))


def _draft(state: DenState, draft: orders.Draft, players: Sequence[str]) -> DenState:
    bot = _bot_at(state, draft.seat, players)
    require(state.phase is Phase.SCOUTING, "This round's Scouting is over")
    require(bot.locations is None, f"{players[bot.seat]} has drafted this round")
    require(0 <= draft.instants <= DRAFTED, f"A draft has 0 to {DRAFTED} Instants")
    require(0 <= draft.thieves <= MOST_THIEVES, f"An allowance is 0 to {MOST_THIEVES} Thieves")
    require(0 <= draft.loot <= MOST_TREASURES, f"An allowance is 0 to {MOST_TREASURES} Loot")
    loot, locations = bot.loot + draft.instants + draft.loot, DRAFTED - draft.instants
    return _with_bot(state, evolve(bot, loot=loot, thieves=draft.thieves, locations=locations))


def _carry_out(
    state: DenState, bot: Magistrate, action: orders.Action, took: orders.Took | None, name: str
) -> DenState:
    def after(*, thieves: int = 0, loot: int = 0) -> Magistrate:
        require(bot.thieves + thieves >= 0, f"{name} has no Thief left")
        require(bot.loot + loot >= 0, f"{name} has only {bot.loot} Loot")
        return evolve(bot, thieves=bot.thieves + thieves, loot=bot.loot + loot)

    match action:
        case orders.Steal(place, owner):
            spare = owner is None
            require(not spare or len(state.seats) == 2, "Only two players have spare Locations")
            places = SPARES if spare else DRAFTED
            require(1 <= place <= places, f"A place in that row is 1 to {places}")
            return _with_bot(
                state, evolve(after(thieves=-1, loot=STEAL_LOOT), steals=bot.steals + 1)
            )
        case orders.Burgle():
            return _with_bot(state, after(thieves=-1, loot=1))
        case orders.Fence(limit):
            assert took
            require(limit <= bot.loot, f"{name} has only {bot.loot} Loot")
            require(1 <= took.size <= limit, f"The Fence has to want from 1 to {limit} Treasures")
            state = _with_bot(state, after(thieves=-1, loot=-took.size))
            return _sell(state, bot.seat, None, took.prestige, took.size)
        case orders.Power():
            require(not bot.powered, f"{name} goes for a Power tile once a round")
            return _with_bot(state, evolve(after(thieves=1, loot=-1), powered=True))
        case orders.Witch(treasure, prestige):
            return _deliver(_with_bot(state, after(loot=-1)), bot.seat, treasure, prestige)
    return _pass_out(state)


def _thwarted(bot: Magistrate, action: orders.Action) -> Magistrate:
    if isinstance(action, orders.Steal):
        return evolve(bot, full_rows=bot.full_rows | {action.owner})
    if isinstance(action, orders.Fence):
        return evolve(bot, no_fence=True)
    return evolve(bot, powered=True)


def _persons_turn(state: DenState, move: Move, players: Sequence[str]) -> DenState:
    turn, owed = state.ledger.turn, state.round.owed
    to_the_witch = isinstance(move, moves.Gain) and move.treasure
    if to_the_witch or isinstance(move, moves.Pass | orders.Twice):
        require(not owed, f"{players[turn]}'s Power tile calls for a Steal or a Fence")
    match move:
        case orders.Twice():
            state = state.with_power(moves.Power(Effect.TWICE))
            return state.with_round(evolve(state.round, owed=_EXTRA_ACTIONS[Effect.TWICE]))
        case orders.Rob(seat, spoil):
            return _with_bot(
                state, _robbed(state, _bot_at(state, seat, players), spoil, players[seat])
            )
        case orders.Visit(seat):
            bot = _bot_at(state, seat, players)
            require(bot.locations != 0, f"{players[seat]} has no Location face up")
            state = _with_bot(state, evolve(bot, loot=bot.loot + 1))
        case moves.Gain(seat, prestige, treasure):
            require(seat == turn, f"It is {players[turn]}'s turn")
            state = _gain(state, seat, prestige, treasure)
        case moves.Pass():
            state = _pass_out(state)
    return _end_action(state, extra=owed > 0)


def _robbed(state: DenState, bot: Magistrate, spoil: orders.Spoil, name: str) -> Magistrate:
    require(bot.seat not in state.round.passed, f"{name} has passed, and cannot be targeted")
    require(spoil in bot.spoils, f"{name} has no {spoil.title()} to lose")
    if spoil is orders.Spoil.LOOT:
        return evolve(bot, loot=bot.loot - 1)
    return evolve(bot, thieves=bot.thieves - 1)
