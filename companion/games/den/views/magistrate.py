"""The Magistrate in words: its orders, what it means to do next, and why."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Rows, Text
from companion.engine.words import either
from companion.games.den import bots
from companion.games.den.components import ROUNDS, STEAL_LOOT
from companion.games.den.moves import orders
from companion.games.den.state import DenState, Magistrate

_PLACES = (("first", "1st"), ("second", "2nd"), ("third", "3rd"))


def _text(full: str, short: str) -> Text:
    return Text(Phrase(full, short=short))


def holdings(it: Magistrate) -> str:
    return f"{it.loot} Loot and {it.thieves} {'Thief' if it.thieves == 1 else 'Thieves'}"


def row(owner: int | None, actor: int, players: Sequence[str]) -> str:
    return "the spare" if owner is None else "its own" if owner == actor else f"{players[owner]}'s"


def order(action: orders.Action, it: Magistrate, players: Sequence[str]) -> Page:
    """What has to be done to the cardboard."""
    name = players[it.seat]
    match action:
        case orders.Steal():
            return Page(f"{name} Steals", _steal(action, it, players), key="order.steal")
        case orders.Fence():
            return Page(f"{name} Fences", _fence(action, name), key="order.fence")
        case orders.Power():
            block = _text(
                "Put any Treasure from the supply beside the first free Power tile, from the top "
                "left. The tile does nothing",
                "Put any supply Treasure by the first free Power tile",
            )
            return Page(f"{name} blocks a tile", (block,), key="order.power")
        case orders.Witch(treasure, prestige):
            steps = (
                _text(
                    f"Cover the Witch's {treasure.title()} spot with a token from the supply",
                    f"Cover her {treasure.title()} spot from the supply",
                ),
                _text(f"Move its marker on by {prestige}", f"Move the bot's marker +{prestige}"),
            )
            title = Phrase(f"{name} visits the Witch", short=f"{name}: the Witch")
            return Page(title, steps, key="order.witch")
    nothing = Text("No Location is free. It gains 1 Loot, and nothing moves")
    return Page(f"{name} Burgles", (nothing,), key="order.burgle")


def _steal(steal: orders.Steal, it: Magistrate, players: Sequence[str]) -> tuple[Text, ...]:
    word, figure = _PLACES[steal.place - 1]
    if steal.owner is None:
        full, brief = f"the {word} spare Location", f"{figure} spare Location"
    else:
        whose = row(steal.owner, it.seat, players)
        full, brief = f"{whose} {word} Location", f"{whose} {figure} Location"
    place = _text(
        f"Put a Thief from the supply on {full}, or the next free one",
        f"Put a supply Thief on {brief}, or the next free one",
    )
    if steal.owner is None or steal.owner == it.seat:
        return (place,)
    owner = players[steal.owner]
    return place, _text(f"{owner} takes the Owner Bonus", f"{owner} gets the Owner Bonus")


def _fence(fence: orders.Fence, name: str) -> tuple[Text, ...]:
    take = _text(
        f"Give {name} the best-paying Fence that wants {fence.limit} Treasures or fewer, the "
        "topmost on a tie",
        f"Give it the best-paying Fence of 1-{fence.limit} Treasures (topmost on a tie)",
    )
    if not fence.favoured:
        return (take,)
    full = either(kind.title() for kind in fence.favoured)
    brief = ", ".join(kind.title() for kind in fence.favoured)
    return take, _text(
        f"In choosing, count {bots.FAVOUR} more for any {full}", f"Count +{bots.FAVOUR} for {brief}"
    )


def told_with_next_turn(state: DenState) -> bool:
    """A lone bot's visit to the Witch has no answer, so a person's turn can say it for no press."""
    it, *others = state.magistrates
    return not others and bool(set(state.seats) - state.round.passed - {it.seat})


def _visit(visit: orders.Witch, name: str) -> Text:
    spot, pay = visit.treasure.title(), visit.prestige
    return _text(
        f"{name} visits the Witch. Cover the Witch's {spot} spot with a token from the supply, and "
        f"move its marker on by {pay}",
        f"Cover Witch's {spot}, and move the bot's marker +{pay}",
    )


def forecast(state: DenState, players: Sequence[str]) -> list[Text]:
    """What each means to do next, which is what a person races it for."""
    visit = state.round.delivery if told_with_next_turn(state) else None
    lines = [_visit(visit, players[state.magistrates[0].seat])] if visit else []
    for it in state.magistrates:
        name, kind = players[it.seat], bots.intent(state, it)
        if it.seat in state.round.passed:
            lines.append(Text(f"{name} has passed"))
            continue
        full, brief = _intention(kind, it)
        # Only a Fence is worth interrupting the table for.
        spoken = None if kind is orders.Fence else ""
        short, alone = f"{name} will {brief}", len(state.magistrates) == 1
        if alone and kind is orders.Fence:
            short = f"Next, {name} takes a Fence of 1-{bots.fence_limit(it)} Treasures"
        lines.append(Text(Phrase(f"{name} means to {full}", short, spoken)))
        if alone and not visit:
            held = f"It has {holdings(it)}"
            lines.append(Text(Phrase(held, held.replace(" and", ","), spoken="")))
    return lines


def _intention(kind: type[orders.Action], it: Magistrate) -> tuple[str, str]:
    limit = bots.fence_limit(it)
    words: dict[type[orders.Action], tuple[str, str]] = {
        orders.Fence: (f"Fence up to {limit} Treasures", "Fence"),
        orders.Steal: ("Steal", "Steal"),
        orders.Burgle: ("Burgle", "Burgle"),
        orders.Power: ("block a Power tile", "block a tile"),
        orders.Witch: ("visit the Witch", "visit Witch"),
        orders.Pass: ("pass", "pass"),
    }
    return words[kind]


def why(kind: type[orders.Action], it: Magistrate, name: str) -> Page:
    """The reason for an action, from what it held before it."""
    sells_at = bots.HABITS[it.level].sells_at
    short_of = "No Fence was small enough" if it.no_fence else "That is too little for a Fence"
    reasons: dict[type[orders.Action], str] = {
        orders.Fence: f"It Fences at {sells_at} Loot, or {bots.LAST_SALE} with its last Thief.",
        orders.Steal: f"{short_of}, and a Steal brings {STEAL_LOOT} Loot. Its first Steal of a "
        "round is at the leader's, and the others go from row to row.",
        orders.Burgle: f"{short_of}, and every row that it tried was full.",
        orders.Power: "Once a round, out of Thieves, it pays 1 Loot to block a tile and gain one.",
        orders.Witch: f"After round {ROUNDS} Loot only breaks ties, so it takes her best spot.",
        orders.Pass: "It has nothing left to do. Any Loot is kept.",
    }
    parts = (Text(f"{name} had {holdings(it)}."), Text(reasons[kind]))
    return Page(f"Why {'pass' if kind is orders.Pass else kind.__name__}?", parts, key="why")


def panel(it: Magistrate, name: str) -> Page:
    rows = (("Level", it.level.title()), ("Loot", str(it.loot)), ("Thieves", str(it.thieves)))
    return Page(name, (Rows(rows),), key="magistrate")
