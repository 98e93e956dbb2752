"""What Thieves Den shows: the round, the panels, the log, the Magistrate's orders and the sums."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.rules import Step
from companion.engine.views import Page, Rows, Text, Viewer
from companion.engine.words import either
from companion.games.den import bots, moves
from companion.games.den.components import (
    MOST_THIEVES,
    MOST_TREASURES,
    POWER_SPOTS,
    ROUNDS,
    STEAL_LOOT,
    FenceType,
    Treasure,
    thief_supply,
    treasure_supply,
)
from companion.games.den.moves import Scheme, orders
from companion.games.den.rules import majority_prestige, scheme_prestige
from companion.games.den.state import DenState, Magistrate, Phase

# Where the round stands, and what the table has to do between its phases.


_BLIND = Phrase(
    "A bot keeps the top card of its hand, shuffled unseen, and uses no Instant",
    "Bot keeps a random card",
)
_ITS_CLEANUP = Phrase(
    "A bot's cards go face down too, and Thieves on them to the supply", "Bot's Thieves: supply"
)


def status(state: DenState, players: Sequence[str]) -> str:
    if not state.playing and state.phase is not Phase.CLEANUP:
        return f"Final scoring: {state.phase.value}"
    number, doing = state.ledger.round, state.phase.value
    full, short = f"Round {number} of {ROUNDS}: {doing}", f"R{number}/{ROUNDS} {doing}"
    if state.phase is Phase.THIEVING and state.follows_turns:
        name = players[state.ledger.turn]
        return Phrase(f"{full}, {name}'s turn", short=f"{short} {name}")
    return Phrase(full, short=short)


def direction(state: DenState) -> str:
    return "clockwise" if state.clockwise else "anticlockwise"


def scouting_page(state: DenState, players: Sequence[str]) -> Page:
    starter = Text(f"Then {players[state.ledger.turn]} starts")
    return Page("Draft Locations", (*draft_steps(state), starter), key="scouting")


def draft_steps(state: DenState) -> list[Text]:
    steps = (
        "Deal 4 Locations each",
        Phrase(
            f"Keep one face up and pass the rest {direction(state)}, until you have 3",
            short=f"Draft 3, {direction(state)}",
        ),
        Phrase("An Instant acts at once, and goes face down", short="Instants: use, face down"),
        *([_BLIND] if state.magistrates else []),
        Phrase(
            "Spare cards go face up beside the board, or under the deck if they are Instants",
            short="Spares face up by board",
        )
        if len(state.seats) == 2
        else Phrase("Spare cards go under the deck", short="Spares under the deck"),
    )
    return [*map(Text, steps)]


def cleanup_page(state: DenState, *last: str) -> Page:
    steps = (
        Phrase("Take the Thieves on your Locations, up to 6", short="Take Locations' Thieves"),
        Phrase(
            "Your Locations and Fences go face down, and the spare Locations under the deck",
            short="Cards down; spares away",
        )
        if len(state.seats) == 2
        else Phrase("Your Locations and Fences go face down", short="Your cards go face down"),
        Phrase(
            "All other tokens on cards and on the game board's spots go to the supply",
            short="Spent tokens to supply",
        ),
        *([_ITS_CLEANUP] if state.magistrates else []),
        *last,
    )
    return Page("Clean up", tuple(map(Text, steps)), key="cleanup")


def recap(step: Step[DenState]) -> list[Page]:
    """Round 3's Cleanup, which has no question of its own but changes the tokens that break a tie.

    A game with a bot saves the press, and mentions it only if there is such a tie.
    """
    after = step.after
    ends = isinstance(step.move, moves.Pass | moves.Cleanup) and after.ledger.round == ROUNDS
    if ends and not (after.playing or after.magistrates):
        return [cleanup_page(after, "Then show your Fences")]
    return []


# The state of the table, for phones and the menu.


def panels(state: DenState, viewer: Viewer, players: Sequence[str]) -> list[Page]:
    pages = []
    if state.playing and not state.ledger.over:
        pages += [_round_panel(state, players), _spots_panel(state)]
    if not state.ledger.over:
        pages += [_magistrate_panel(bot, players[bot.seat]) for bot in state.magistrates]
    if not state.guided:
        pages += _fence_panels(state, viewer, players)
    return [*pages, limits(len(players))]


def _round_panel(state: DenState, players: Sequence[str]) -> Page:
    holder = "?" if state.holder is None else players[state.holder]
    passed = [(players[seat], "passed") for seat in sorted(state.round.passed)]
    rows = (("Direction tile", holder), ("Play goes", direction(state)), *passed)
    return Page(f"Round {state.ledger.round}", (Rows(rows),), key="round")


def _spots_panel(state: DenState) -> Page:
    """A guided game hears of the Witch, who scores, but not of the Power tiles."""
    taken = [treasure.title() for treasure in Treasure if treasure in state.round.witch]
    witch = Text(f"Witch has: {', '.join(taken) or 'nothing'}")
    if state.guided:
        return Page("Spots taken", (witch,), key="spots")
    powers = state.round.powers
    tiles = [Text(tile.label) for power in powers if (tile := power.power_tile)]
    count = Text(f"Power tiles: {len(powers)} of {POWER_SPOTS}")
    return Page("Spots taken", (witch, count, *tiles), key="spots")


def _fence_panels(state: DenState, viewer: Viewer, players: Sequence[str]) -> list[Page]:
    pages = []
    if shown := [sale for sale in state.sales if sale.type and state.face_up(sale.round)]:
        rows = tuple((players[sale.seat], str(sale.type).title()) for sale in shown)
        pages.append(Page("Fences face up", (Rows(rows),), key="fences.face-up"))
    if viewer is not None:
        counts = [(kind.plural, state.fences(viewer, kind)) for kind in FenceType]
        own = tuple((kind, str(count)) for kind, count in counts if count)
        pages.append(
            Page("Your Fences", (Rows(own) if own else Text("None yet"),), key="fences.own")
        )
    return pages


def limits(players: int) -> Page:
    rows = (
        ("Your Treasures", Phrase(f"at most {MOST_TREASURES}", short=f"max {MOST_TREASURES}")),
        ("Your Thieves", Phrase(f"at most {MOST_THIEVES}", short=f"max {MOST_THIEVES}")),
        (
            "Supply: Treasures",
            Phrase(f"{treasure_supply(players)} of each", short=f"5 x {treasure_supply(players)}"),
        ),
        ("Supply: Thieves", str(thief_supply(players))),
    )
    return Page("Limits and supply", (Rows(rows),), key="limits")


# Moves in a few words.


def narrate(step: Step[DenState], players: Sequence[str]) -> str:
    seat = step.before.ledger.turn
    name = players[seat]
    match step.move:
        case moves.Fence(kind, prestige):
            return _scores(name, prestige, kind.title() if isinstance(kind, FenceType) else "Fence")
        case moves.Witch(treasure, prestige):
            return _delivers(name, prestige, treasure)
        case moves.Gain(seat, prestige, Treasure() as treasure):
            return _delivers(players[seat], prestige, treasure)
        case moves.Gain(seat, prestige):
            name = players[seat]
            return Phrase(f"{name} gains {prestige} Prestige", short=f"{name} +{prestige}")
        case moves.Location(seat, change):
            name, way = players[seat], "loses" if change < 0 else "gains"
            full = f"{name} {way} {abs(change)} Prestige by a Location"
            return Phrase(full, short=f"{name}: Location {change:+}")
        case moves.Power() as power:
            return f"{name}: {tile.label if (tile := power.power_tile) else 'a Power tile'}"
        case moves.Pass():
            return f"{name} passes"
        case moves.Scouted():
            return "Scouting done"
        case moves.Cleanup():
            return "Everyone passed"
        case moves.Direction(seat):
            return f"Direction tile to {players[seat]}"
        case moves.Bonus(kind, prestige):
            return f"Most {kind.plural} pays {prestige}"
        case moves.Most(kind, leader):
            return f"Most {kind.plural}: {'nobody' if leader is None else players[leader]}"
        case moves.Scheme(seat, sets, worth):
            return _scores(players[seat], sets * worth, "Scheme")
        case moves.Tokens(seat, count):
            return f"{players[seat]}'s tokens: {count}"
        case orders.Draft(seat, instants, thieves):
            drafted = f"{players[seat]} drafts {instants} Instant{'s' * (instants != 1)}"
            return Phrase(f"{drafted}, and has {thieves} Thieves", short=drafted)
        case orders.Order() | orders.Cannot():
            return _narrate_order(step.move, seat, players)
        case orders.Acted():
            return f"{name} acts"
        case orders.Visit(seat):
            return f"{name} uses {players[seat]}'s Location"
        case orders.Rob(seat, spoil):
            return f"{name} takes 1 {spoil.title()} from {players[seat]}"
        case orders.Twice():
            return f"{name}: Two actions"
    return f"{name} {step.move.verb}s"


def _narrate_order(move: orders.Order | orders.Cannot, seat: int, players: Sequence[str]) -> str:
    name = players[seat]
    match move:
        case orders.Order(_, orders.Took(_, prestige)):
            return _scores(name, prestige, "Fence")
        case orders.Order(orders.Witch(treasure, prestige)):
            return _delivers(name, prestige, treasure)
        case orders.Order(orders.Steal(_, owner)):
            return f"{name} steals from {_whose_row(owner, seat, players)} Locations"
        case orders.Order(orders.Power()):
            return f"{name} blocks a Power tile"
        case orders.Order(orders.Burgle()):
            return f"{name} burgles"
        case orders.Cannot(orders.Steal(_, owner)):
            return f"{name} finds {_whose_row(owner, seat, players)} Locations taken"
        case orders.Cannot(action):
            return f"{name} finds no {'Power tile' if action == orders.Power() else 'Fence'}"
    return f"{name} passes"


def _scores(name: str, prestige: int, card: str) -> str:
    full = f"{name}: {card}, {prestige} Prestige"
    return Phrase(full, short=f"{name}: {card} +{prestige}")


def _delivers(name: str, prestige: int, treasure: Treasure) -> str:
    full = f"{name}: {treasure.title()} to the Witch, {prestige} Prestige"
    return Phrase(full, short=f"{name}: Witch, {treasure.title()} +{prestige}")


# The Magistrate in words: its orders, what it means to do next, and why.


def _text(full: str, short: str) -> Text:
    return Text(Phrase(full, short=short))


def _holdings(bot: Magistrate) -> str:
    return f"{bot.loot} Loot and {bot.thieves} {'Thief' if bot.thieves == 1 else 'Thieves'}"


def _whose_row(owner: int | None, actor: int, players: Sequence[str]) -> str:
    return "the spare" if owner is None else "its own" if owner == actor else f"{players[owner]}'s"


def order_page(action: orders.Action, bot: Magistrate, players: Sequence[str]) -> Page:
    """What has to be done to the cardboard."""
    name = players[bot.seat]
    match action:
        case orders.Steal():
            return Page(f"{name} Steals", _steal_steps(action, bot, players), key="order.steal")
        case orders.Fence():
            return Page(f"{name} Fences", _fence_steps(action, name), key="order.fence")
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


def _steal_steps(steal: orders.Steal, bot: Magistrate, players: Sequence[str]) -> tuple[Text, ...]:
    """The companion does not know how long a row is, so the count goes round it."""
    whose = _whose_row(steal.owner, bot.seat, players)
    place = _text(
        f"Count {steal.place} along {whose} Locations from the left, starting again at the end of "
        "the row. Put a Thief from the supply on that one, or the next free one",
        f"Count {steal.place} round {whose} row. Put a supply Thief there, or on the next free one",
    )
    if steal.owner is None or steal.owner == bot.seat:
        return (place,)
    owner = players[steal.owner]
    return place, _text(f"{owner} takes the Owner Bonus", f"{owner} gets the Owner Bonus")


def _fence_steps(fence: orders.Fence, name: str) -> tuple[Text, ...]:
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


def forecast(state: DenState, players: Sequence[str]) -> list[Text]:
    """What each means to do next, which is what a person races it for."""
    lines = []
    for bot in state.magistrates:
        name, kind = players[bot.seat], bots.intent(state, bot)
        if bot.seat in state.round.passed:
            lines.append(Text(f"{name} has passed"))
            continue
        full, brief = _intention(kind, bot)
        # Only a Fence is worth interrupting the table for.
        spoken = None if kind is orders.Fence else ""
        short, alone = f"{name} will {brief}", len(state.magistrates) == 1
        if alone and kind is orders.Fence:
            short = f"Next, {name} takes a Fence of 1-{bots.fence_limit(bot)} Treasures"
        lines.append(Text(Phrase(f"{name} means to {full}", short, spoken)))
        if alone:
            held = f"It has {_holdings(bot)}"
            lines.append(Text(Phrase(held, held.replace(" and", ","), spoken="")))
    return lines


def _intention(kind: type[orders.Action], bot: Magistrate) -> tuple[str, str]:
    limit = bots.fence_limit(bot)
    words: dict[type[orders.Action], tuple[str, str]] = {
        orders.Fence: (f"Fence up to {limit} Treasures", "Fence"),
        orders.Steal: ("Steal", "Steal"),
        orders.Burgle: ("Burgle", "Burgle"),
        orders.Power: ("block a Power tile", "block a tile"),
        orders.Witch: ("visit the Witch", "visit Witch"),
        orders.Pass: ("pass", "pass"),
    }
    return words[kind]


def why_page(kind: type[orders.Action], bot: Magistrate, name: str) -> Page:
    """The reason for an action, from what it held before it."""
    sells_at = bots.HABITS[bot.level].sells_at
    short_of = "No Fence was small enough" if bot.no_fence else "That is too little for a Fence"
    reasons: dict[type[orders.Action], str] = {
        orders.Fence: f"It Fences at {sells_at} Loot, or {bots.LAST_SALE} with its last Thief.",
        orders.Steal: f"{short_of}, and a Steal brings {STEAL_LOOT} Loot. Its first Steal of a "
        "round is at the leader's, and the others go from row to row.",
        orders.Burgle: f"{short_of}, and every row that it tried was full.",
        orders.Power: "Once a round, out of Thieves, it pays 1 Loot to block a tile and gain one.",
        orders.Witch: f"After round {ROUNDS} Loot only breaks ties, so it takes her best spot.",
        orders.Pass: "It has nothing left to do. Any Loot is kept.",
    }
    parts = (Text(f"{name} had {_holdings(bot)}."), Text(reasons[kind]))
    return Page(f"Why {'pass' if kind is orders.Pass else kind.__name__}?", parts, key="why")


def _magistrate_panel(bot: Magistrate, name: str) -> Page:
    rows = (("Level", bot.level.title()), ("Loot", str(bot.loot)), ("Thieves", str(bot.thieves)))
    return Page(name, (Rows(rows),), key="magistrate")


# The sums of a finished game.


_PAGE_ROWS = 6


def result(state: DenState, players: Sequence[str]) -> list[Page]:
    scores = state.ledger.scores
    if not state.scored:
        rows = tuple(zip(players, map(str, scores), strict=True))
        return [Page("Prestige so far", (Rows(rows),), key="result.so-far")]
    in_order = sorted(state.schemes, key=lambda scheme: scheme.seat)
    schemes = tuple((players[each.seat], _sets(each)) for each in in_order)
    sums = tuple((players[seat], _sum(state, seat)) for seat in state.seats)
    tokens = tuple((players[each.seat], str(each.count)) for each in state.tokens)
    worths = Phrase("Schemes: sets x worth", spoken="Schemes")
    totals = Phrase("Track + Fences + Scheme", short="Track+Fences+Scheme", spoken="Totals")
    pages = [
        Page(worths, (Rows(schemes),), key="result.schemes"),
        Page(totals, (Rows(sums),), key="result.sums"),
    ]
    if len(schemes) + len(sums) < _PAGE_ROWS:
        pages = [Page(worths, (Rows(schemes), Text(totals), Rows(sums)), key="result.sums")]
    return [
        *_majority_pages(state, players),
        *pages,
        *([Page("Tokens break a tie", (Rows(tokens),), key="result.tokens")] if tokens else []),
    ]


def _sum(state: DenState, seat: int) -> str:
    total = state.ledger.scores[seat]
    fences, scheme = majority_prestige(state, seat), scheme_prestige(state, seat)
    track = total - fences - scheme
    return Phrase(
        f"{track} + {fences} + {scheme} = {total}",
        short=f"{track}+{fences}+{scheme} = {total}",
        spoken=f"{track}, plus {fences} for Fences, plus {scheme} for the Scheme, is {total}",
    )


def _sets(scheme: Scheme) -> str:
    if not scheme.sets:
        return Phrase("0", spoken="no sets")
    sets, worth, total = scheme.sets, scheme.worth, scheme.sets * scheme.worth
    return Phrase(f"{sets} x {worth} = {total}", spoken=f"{sets} times {worth} is {total}")


def _bonus_won(kind: FenceType, prestige: int | None) -> str:
    return Phrase(
        f"{kind.plural} +{prestige}",
        short=f"{kind.title()} +{prestige}",
        spoken=f"{prestige} for {kind.plural}",
    )


def _majority_pages(state: DenState, players: Sequence[str]) -> list[Page]:
    won = [
        (_bonus_won(most.type, state.bonus(most.type)), players[most.seat])
        for most in state.majorities
        if most.seat is not None
    ]
    if not won:
        return [Page("Most Fences", (Text("Nobody leads any type"),), key="result.majorities")]
    starts = range(0, len(won), _PAGE_ROWS)
    return [
        Page(
            "Most Fences", (Rows(tuple(won[start : start + _PAGE_ROWS])),), key="result.majorities"
        )
        for start in starts
    ]
