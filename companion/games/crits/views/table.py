"""The status, the panels, and the parts that several screens share."""

from companion.engine.phrase import Phrase, joined
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text
from companion.games.crits.components import CRITS_A_ROUND, DICE, LOOT, DrakorStyle, Suit, solid
from companion.games.crits.help import CHALLENGE_LINES
from companion.games.crits.state import DRAKOR, PLAYER, CritsState, Played, SeatState, Verdict
from companion.games.crits.views.words import aim, card_and_die, count, what_beats


def status(state: CritsState) -> str:
    number = state.ledger.round
    if not state.begun:
        phase = "Challenge" if state.options.solo or state.lead is not None else "Initiative"
        return f"Round {number}: {phase}"
    trick = state.tricks + 1
    full = f"Round {number}, " + ("all tricks played" if state.played_out else f"trick {trick}")
    brief = f"R{number} " + ("End" if state.played_out else f"T{trick}")
    if state.challenge:
        challenge = state.challenge.title()
        return Phrase(f"{full}: {challenge}", short=f"{brief} {challenge}")
    won, purse = state.seats[PLAYER].tricks, LOOT.show(state.ledger.scores[PLAYER])
    return Phrase(
        f"{full}: won {won}, goal {state.goal}, purse {purse}",
        short=f"{brief} Won {won} Goal {state.goal} {purse}",
    )


def drakors_roll(state: CritsState) -> Dice:
    taken = state.seats[DRAKOR].used[-1]
    return Dice(tuple(Rolled(solid(t.die), t.value, t == taken) for t in state.drakor_rolled))


def drakors_play(state: CritsState) -> list[Part]:
    """His pick, all that he rolled, and what it takes to win."""
    assert state.suit
    his = state.plays[-1]
    beat = what_beats(state.suit, his.throw, leading=his.card is Suit.BARD)
    return [Big(card_and_die(state.suit, his.throw)), drakors_roll(state), Text(beat)]


def took(state: CritsState, verdict: Verdict) -> str:
    return f"Trick to {state.options.names[verdict.winner]}"


def reason(verdict: Verdict) -> Phrase:
    return Phrase(verdict.reason.replace("/", " and "), short=verdict.reason)


def tricks_won(state: CritsState) -> str:
    seats = zip(state.options.names, state.seats, strict=True)
    won = [(name, own.tricks) for name, own in seats if own.tricks]
    return Phrase(
        "Tricks won: " + ", ".join(f"{tricks} by {name}" for name, tricks in won),
        short="Won " + ", ".join(f"{name} x{tricks}" for name, tricks in won),
    )


def plays(state: CritsState, played: tuple[Played, ...]) -> Rows:
    return Rows(
        tuple(
            (state.options.names[seat], joined(card_and_die(card, throw), " Defend" * defends))
            for seat, card, throw, defends in played
        )
    )


def _bid(own: SeatState) -> str:
    return "" if own.bid is None else f", bid {own.bid or 'nil'}"


def panels(state: CritsState) -> list[Page]:
    if not state.begun or state.ledger.over:
        return []
    seats = list(zip(state.options.names, state.seats, strict=True))
    won = Rows(tuple((name, count(own.tricks, "trick") + _bid(own)) for name, own in seats))
    parts: list[Part] = [won]
    if state.challenge:
        parts.append(Text(CHALLENGE_LINES[state.challenge]))
    elif state.options.drakor is not DrakorStyle.BOOK:
        parts.append(Text(f"House variant: {state.options.drakor}"))
    title = state.challenge.title() if state.challenge else f"Goal: {count(state.goal, 'trick')}"
    pages = [Page(title, tuple(parts), key="panel.challenge")]
    if state.suit and state.plays:
        pages.append(Page(aim(state.suit), (plays(state, state.plays),), key="panel.trick"))
    if state.last and state.last.plays:
        last = (Text(reason(state.last)), plays(state, state.last.plays))
        pages.append(Page(took(state, state.last), last, key="panel.last-trick"))
    if state.drakor_rolled:
        pages.append(Page("Drakor's last roll", (drakors_roll(state),), key="panel.drakor"))
    for seat, (name, own) in enumerate(seats):
        opponent = state.options.solo and seat == DRAKOR
        if state.full or opponent or seat in state.options.bots:
            used = dict(own.used)
            dice = Dice(tuple(Rolled(solid(d), used.get(d), d == own.bid_die) for d in DICE))
            crits = Text(count(CRITS_A_ROUND - own.crits, "CRIT") + " left")
            shown = (dice,) if opponent else (dice, crits)
            pages.append(Page(f"{name}'s dice", shown, key="panel.dice"))
        if (own.hand or own.screen) and seat in state.options.people:
            pages.append(Page(f"Behind {name}'s screen", _behind_screen(own), key="panel.hand"))
    return pages


def _behind_screen(own: SeatState) -> tuple[Part, ...]:
    parts: list[Part] = []
    if own.hand:
        parts.append(Text(", ".join(card.label for card in own.hand)))
    if left := [throw for throw in own.screen or () if throw.die in own.unused]:
        parts.append(Dice(tuple(Rolled(solid(die), value) for die, value in left)))
    return tuple(parts)
