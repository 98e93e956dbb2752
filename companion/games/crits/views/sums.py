"""What a round paid, and where each player's loot came from."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Part, Rows, Text
from companion.games.crits.components import LOOT, ROUNDS
from companion.games.crits.rules.scoring import SOLO_WIN, challenge_pay
from companion.games.crits.state import PLAYER, CritsState
from companion.games.crits.views.words import count


def solo_round(before: CritsState, after: CritsState) -> Page:
    off, purse = abs(before.need), after.ledger.scores[PLAYER]
    less = Phrase(f"$5, less $2 for each of {off} off", short=f"$5 - {off} x $2")
    pay, floor = challenge_pay(before, PLAYER), Phrase("Purse, which stops at $0", "Purse stops at")
    rows = (
        ("Purse with Quests", LOOT.show(before.ledger.scores[PLAYER])),
        (less if off else "Spot on", LOOT.show(pay, signed=True)),
        (floor if before.ledger.scores[PLAYER] + pay < 0 else "Purse", LOOT.show(purse)),
    )
    tricks = before.seats[PLAYER].tricks
    won = Phrase(
        f"You won {count(tricks, 'trick')}, and the goal was {before.goal}",
        short=f"Won {tricks}, goal {before.goal}" + (f": off {off}" if off else ""),
    )
    parts: list[Part] = [Text(won), Rows(rows, total=True)]
    if purse < SOLO_WIN and not after.ledger.over:
        parts.append(Text(f"{LOOT.show(SOLO_WIN - purse)} more to win"))
    return Page(f"Round {before.ledger.round} done", tuple(parts), key="round.sums")


def _sum(terms: Sequence[int], total: int, equals: str) -> Phrase:
    """The voice gives only the total."""
    full = " + ".join(map(LOOT.show, terms)).replace("+ -", "- ")
    brief = "+".join(map(str, terms)).replace("+-", "-")
    shown = LOOT.show(total)
    return Phrase(f"{full} = {shown}", f"{brief}{equals}{shown}", shown)


def table_round(before: CritsState, after: CritsState) -> Page:
    rows = []
    for seat, name in enumerate(before.options.names):
        terms = (before.ledger.scores[seat], before.seats[seat].bards, challenge_pay(before, seat))
        rows.append((name, _sum(terms, after.ledger.scores[seat], " = ")))
    tied = after.ledger.round > ROUNDS and not after.ledger.over
    title = "Tied: one more round" if tied else f"Round {before.ledger.round} done"
    challenge = str(before.challenge).title()
    legend = Text(Phrase(f"Loot + Bards + {challenge}", spoken=""))
    return Page(title, (legend, Rows(tuple(rows))), key="round.sums")


def result(state: CritsState) -> list[Page]:
    return [_solo_result(state) if state.options.solo else _table_result(state)]


def _set_by_hand(state: CritsState, seat: int) -> int:
    """Loot that no line accounts for came from a fixed score or a rejoin."""
    earned = state.earnings[seat]
    return state.ledger.scores[seat] - earned.quests - earned.bards - earned.challenges


def _solo_result(state: CritsState) -> Page:
    earned = state.earnings[PLAYER]
    lines = [("Quests", earned.quests), ("Solo Challenges", earned.challenges)]
    if other := _set_by_hand(state, PLAYER):
        lines.append(("Set by hand", other))
    lines.append(("Purse", state.ledger.scores[PLAYER]))
    rows = Rows(tuple((label, LOOT.show(amount)) for label, amount in lines), total=True)
    return Page("Your loot", (rows, Text(f"{LOOT.show(SOLO_WIN)} wins")), key="result.sums")


def _table_result(state: CritsState) -> Page:
    rows = []
    for seat, earned in enumerate(state.earnings):
        terms = [earned.quests, earned.bards, earned.challenges]
        if other := _set_by_hand(state, seat):
            terms.append(other)
        rows.append((state.options.names[seat], _sum(terms, state.ledger.scores[seat], "=")))
    parts: list[Part] = [Rows(tuple(rows))]
    if any(_set_by_hand(state, seat) for seat in range(len(rows))):
        note = Phrase("A fourth number is loot set by hand", short="Last: loot set by hand")
        parts.append(Text(note))
    title = Phrase("Quests + Bards + Challenges", "Quest+Bard+Challenge", "The loot")
    return Page(title, tuple(parts), key="result.sums")
