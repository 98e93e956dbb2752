"""A round with the Magistrate: its draft, its orders, and the one press of a person's turn."""

from collections.abc import Sequence
from functools import partial
from statistics import median_low

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.presenter import MenuAction
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats, tell
from companion.engine.rules import Step
from companion.engine.views import Text
from companion.games.den import bots, help, moves, views
from companion.games.den.components import Effect, Treasure
from companion.games.den.dialogues import Context
from companion.games.den.dialogues.thieving import (
    ask_delivery,
    ask_earned,
    ask_fence_pay,
    best_delivery,
    usual_prestige,
    witch_price,
)
from companion.games.den.moves import orders
from companion.games.den.state import DenState, Magistrate, Phase

_COUNTS = (Pad.OK, Pad.LEFT, Pad.UP, Pad.RIGHT)
_SIZES = (Pad.LEFT, Pad.OK, Pad.RIGHT, Pad.UP)
_PLAY_ON = Text(
    Phrase("Play on. Other actions need no press", "Other actions: no press", spoken="")
)
_ROB_LOOT = Phrase("Took a bot's Treasure", short="Rob Treasure")
_ROB_THIEF = Phrase("Took a bot's Thief", short="Rob Thief")


def ask_drafts(context: Context) -> Dialogue[list[Move]]:
    """The first question also shows how to draft, which saves a page."""
    state, found = context.state, list[Move]()
    for bot in state.magistrates:
        if bot.locations is not None:
            continue
        name = context.players[bot.seat]
        instants = yield from Choose(
            Phrase(f"How many Instants did {name} draft?", short=f"Instants {name} kept?"),
            [Choice(str(count), count, pad) for count, pad in enumerate(_COUNTS)],
            show=() if found else views.draft_steps(state),
            rule=f"{help.scouting_rule(len(state.seats))} {help.ITS_DRAFT}",
            key="magistrate.instants",
        )
        found.append(bots.draft(state, bot, instants, context.setup))
    return found


def turn(context: Context) -> Dialogue[Move | tuple[Move, ...]]:
    bot = context.state.magistrate(context.state.ledger.turn)
    return _order(context, bot) if bot else _person(context)


def _order(context: Context, bot: Magistrate) -> Dialogue[Move]:
    state, kind = context.state, bots.intent(context.state, bot)
    if kind is orders.Fence:
        return (yield from _fence(context, bot))
    if kind is orders.Steal or kind is orders.Power:
        action = bots.steal(state, bot, context.luck) if kind is orders.Steal else orders.Power()
        page = views.order_page(action, bot, context.players)
        answers = [
            Choice("Done", True, Pad.OK, key="done"),
            Choice("None free", False, Pad.DOWN, key="none"),
        ]
        rule = help.ORDERS[kind]
        done = yield from Choose(page.title, answers, show=page.parts, rule=rule, key=page.key)
        return orders.Order(action) if done else orders.Cannot(action)
    if kind is orders.Pass:  # Nothing moves, and the next screen says that it has passed.
        return orders.Order(orders.Pass())
    certain: orders.Action = orders.Burgle()
    if kind is orders.Witch:
        prices = {}
        for treasure in state.round.witch_free:
            prices[treasure] = yield from witch_price(treasure)
        certain = bots.witch(prices)
    yield from tell(views.order_page(certain, bot, context.players), "Done", rule=help.ORDERS[kind])
    return orders.Order(certain)


def _fence(context: Context, bot: Magistrate) -> Dialogue[Move]:
    action, name = bots.fence(context.state, bot, context.luck), context.players[bot.seat]
    page = views.order_page(action, bot, context.players)
    sizes: list[Choice[int | None]] = [
        Choice(str(size), size, pad) for size, pad in enumerate(_SIZES[: action.limit], 1)
    ]
    size = yield from Choose(
        Phrase("How many Treasures does that Fence want?", short="Treasures on that Fence?"),
        [*sizes, Choice(Phrase("There is none", short="None"), None, Pad.DOWN, key="none")],
        show=page.parts,
        rule=help.ORDERS[orders.Fence],
        key=page.key,
    )
    if size is None:
        return orders.Cannot(action)
    paid = [sale.prestige for sale in context.state.sales if sale.size == size]
    usual = median_low(paid) if paid else usual_prestige(context.state) + 2 * (size - 3)
    pay = yield from ask_fence_pay(context.state, name, usual)
    return orders.Order(action, orders.Took(size, pay))


def _person(context: Context) -> Dialogue[Move | tuple[Move, ...]]:
    state = context.state
    seat, owed = state.ledger.turn, state.round.owed
    name, show = context.players[seat], views.forecast(state, context.players)
    # With nobody to hand the turn to, other actions need no press.
    alone = len(state.round.passed) == len(state.seats) - 1 and not owed
    scored = Phrase("Scored: a Fence or a Power tile", short="Scored")
    choices: list[Choice[str]] = [Choice(scored, "scored", Pad.UP, tap="fence")]
    if alone:
        show.append(_PLAY_ON)
        choices += best_delivery(context)
    else:
        choices.insert(0, Choice(Phrase("Acted, without scoring", short="Acted"), "acted", Pad.OK))
    if _hosts(state):
        whose = "the" if len(state.magistrates) == 1 else "a"
        label = Phrase(f"Used {whose} bot's Location", short="Bot's Location")
        choices.append(Choice(label, "visit", Pad.LEFT))
    witch, rarer = state.round.witch_free and not owed, [] if alone else _rarer(context)
    if rarer:
        more = Phrase("The Witch, or more", "Witch, more") if witch else "More"
        choices.append(Choice(more, "more", Pad.RIGHT, folded=True))
    elif witch:
        choices.append(Choice("Witch", "witch", Pad.RIGHT))
    if not owed:
        choices.append(Choice("Pass", "pass", Pad.DOWN))
    what = ("turn", "second action", "first action")[owed]
    answer = yield from Choose(
        Phrase(f"{name}'s {what}: what was it?", f"{name}'s {what}?", f"{name}'s {what}?"),
        choices,
        show=show,
        rule=help.AGAINST_IT,
        key="turn",
    )
    match answer:
        case "scored":
            return moves.Gain(seat, (yield from ask_earned(state, name)))
        case Treasure():
            return moves.Gain(seat, (yield from witch_price(answer)), answer)
        case "witch":
            return (yield from _witch(context))
        case "visit":
            return (yield from _visit(context))
        case "more":
            return (yield from _rarer_turn(context, rarer))
    return orders.Acted() if answer == "acted" else moves.Pass()


def _witch(context: Context) -> Dialogue[Move]:
    treasure, pay = yield from ask_delivery(context)
    return moves.Gain(context.state.ledger.turn, pay, treasure)


def _hosts(state: DenState) -> list[int]:
    return [bot.seat for bot in state.magistrates if bot.locations != 0]


def _targets(state: DenState, spoil: orders.Spoil) -> list[int]:
    playing = (bot for bot in state.magistrates if bot.seat not in state.round.passed)
    return [bot.seat for bot in playing if spoil in bot.spoils]


def _whose(context: Context, question: str, among: Sequence[int]) -> Dialogue[int]:
    choices = seats(context.players, among)
    return Choose(question, choices, rule=help.AGAINST_IT, key="turn.whose").unless_obvious()


def _visit(context: Context) -> Dialogue[Move]:
    return orders.Visit((yield from _whose(context, "Whose Location?", _hosts(context.state))))


def _rarer(context: Context) -> list[Choice[str]]:
    state = context.state
    robberies = [
        Choice(_ROB_LOOT, orders.Spoil.LOOT, Pad.LEFT, detail="Witch Hut or Custom House"),
        Choice(_ROB_THIEF, orders.Spoil.THIEF, Pad.DOWN, detail="Guild"),
    ]
    choices: list[Choice[str]] = [each for each in robberies if _targets(state, each.value)]
    if not state.round.owed:
        if state.round.witch_free:
            choices.insert(0, Choice("Witch", "witch", Pad.RIGHT))
        if moves.Power(Effect.TWICE) not in state.powers_used:
            choices.append(Choice("Two actions", "twice", Pad.UP, detail="Power tile"))
    return choices


def _rarer_turn(
    context: Context, choices: Sequence[Choice[str]]
) -> Dialogue[Move | tuple[Move, ...]]:
    note = Phrase("What you take from a bot comes from the supply", "Rob: take from the supply")
    answer = yield from Choose(
        "What was it?", choices, show=[Text(note)], rule=help.ROBBING_IT, key="turn.more"
    )
    if answer == "witch":
        return (yield from _witch(context))
    if answer == "twice":
        return orders.Twice()
    spoil = orders.Spoil(answer)
    robbed = yield from _whose(context, "From whom?", _targets(context.state, spoil))
    where = Choose(
        Phrase("Was that Location a bot's?", short="At a bot's Location?"),
        [Choice("No", False, Pad.OK), Choice("Yes", True, Pad.LEFT)],
        rule=help.AGAINST_IT,
        key="turn.where",
    )
    visited = _hosts(context.state) and (yield from where)
    return orders.Rob(robbed, spoil), (yield from _visit(context)) if visited else orders.Acted()


def why(
    state: DenState, steps: Sequence[Step[DenState]], players: Sequence[str]
) -> Sequence[MenuAction]:
    """Explains the order on the screen, or else the last one."""
    bot = state.magistrate(state.ledger.turn)
    if bot and state.phase is Phase.THIEVING:
        kind = bots.intent(state, bot)
    elif last := next((s for s in reversed(steps) if isinstance(s.move, orders.Order)), None):
        assert isinstance(last.move, orders.Order)
        bot, kind = last.before.magistrate(last.before.ledger.turn), type(last.move.action)
    else:
        return ()
    assert bot
    return [MenuAction("Why?", partial(_explain, kind, bot, players[bot.seat]), key="why")]


def _explain(kind: type[orders.Action], bot: Magistrate, name: str) -> Dialogue[None]:
    yield from tell(views.why_page(kind, bot, name), "Done", rule=help.ORDERS[kind])
