"""Cards and dice in words, and the status and the panels that are made of them."""

from collections.abc import Iterable, Sequence

from companion.engine.phrase import Phrase, joined
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text
from companion.engine.words import either
from companion.games.crits.components import (
    AIMS,
    CRITS_A_ROUND,
    DICE,
    LOOT,
    DrakorStyle,
    Suit,
    Throw,
    solid,
)
from companion.games.crits.help import CHALLENGE_LINES
from companion.games.crits.rules.tricks import merit
from companion.games.crits.state import DRAKOR, PLAYER, CritsState, Played, SeatState, Verdict

# Cards, dice and values in words: in full for a phone, short for the OLED, and spoken.


_NUMBERS = (  # noqa: SIM905
    "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
VALUES = range(1, DICE[-1] + 1)
_UNBEATEN = Phrase("Nothing beats it")


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def in_words(throw: Throw) -> Phrase:
    die, value = throw
    return Phrase(f"{value} on a d{die}", str(throw), f"{_NUMBERS[value]} on a d{die}")


def all_in_words(throws: Iterable[Throw]) -> Phrase:
    return joined(*_listed([*map(in_words, throws)]))


def _listed(items: Sequence[str]) -> list[str]:
    return [part for item in items for part in (Phrase(", ", " "), item)][1:]


def card_and_die(card: Suit, throw: Throw) -> Phrase:
    return joined(*_listed([card.label, in_words(throw)]))


def aim(suit: Suit) -> Phrase:
    if suit is Suit.PALADIN:
        return Phrase("Paladin: highest, on the leader's size of die", "Paladin: top on same die")
    return Phrase(f"{suit.label}: {AIMS[suit]}")


def span(values: Sequence[int]) -> Phrase:
    """Rising values of a die, in few words."""
    low, high, said = values[0], values[-1], [_NUMBERS[value] for value in values]
    if low != high and high - low == len(values) - 1:
        if high == VALUES[-1]:
            return Phrase(f"{low} or more", f"{low}+", f"{said[0]} or more")
        return Phrase(f"{low} to {high}", f"{low}-{high}", f"{said[0]} to {said[-1]}")
    if len(values) > 4:
        gap = next(at for at, value in enumerate(values) if value != low + at)
        return joined(span(values[:gap]), Phrase(" or ", "/"), span(values[gap:]))
    return Phrase(either(map(str, values)), "/".join(map(str, values)), either(said))


def _with_article(values: Sequence[int]) -> str:
    return ("an " if values[0] in (8, 11, 18) else "a ") + span(values).spoken


def what_beats(suit: Suit, his: Throw, *, leading: bool, defended: bool = False) -> Phrase:
    """Between two cards that count. The one that was played later takes a dead heat.

    >>> beat = what_beats(Suit.WIZARD, Throw(10, 4), leading=False)
    >>> beat.short, beat.spoken
    ('Beat: 5, or 4/6 on d10+', 'Beat it with a five, or a four or six on a d10 or larger')
    """
    if suit is Suit.DRUID:
        return Phrase("The second highest value wins", "Second highest wins")
    if suit is Suit.PALADIN:
        return _beats_a_paladin(his, leading=leading or defended)
    mark = merit(suit, his.value)
    ways = []
    if better := [value for value in VALUES if merit(suit, value) > mark]:
        ways.append(Phrase(span(better), span(better).short, _with_article(better)))
    larger = [die for die in DICE if die > his.die or (die == his.die and not leading)]
    if larger and not defended:
        equal = [value for value in VALUES if merit(suit, value) == mark]
        die = f"d{larger[0]} or larger" if larger[1:] else f"d{larger[0]}"
        brief = f"{span(equal).short} on {die.replace(' or larger', '+')}"
        ways.append(
            Phrase(f"{span(equal)} on a {die}", brief, f"{_with_article(equal)} on a {die}")
        )
    if not ways:
        return _UNBEATEN
    return joined(Phrase("To win: ", "Beat: ", "Beat it with "), joined(*ways, between=", or "))


def with_dead_heat(early: Phrase, suit: Suit, his: Throw, later: str) -> Phrase:
    """What beats a card from before it, and who played after it and so needs only to equal it.

    >>> early = what_beats(Suit.BARBARIAN, Throw(8, 6), leading=True)
    >>> beat = with_dead_heat(early, Suit.BARBARIAN, Throw(8, 6), "Ann")
    >>> beat.short
    'Win: 7+. Tie: die, last'
    """
    also = f". A tie on a d{his.die} goes to the later play, so {later} can win with it"
    better = [v for v in VALUES if merit(suit, v) > merit(suit, his.value)]
    brief = f"Win: {span(better).short}. Tie: die, last" if better else "Tie: larger die, or last"
    if suit is Suit.PALADIN:
        brief = f"Top d{his.die} wins. Tie: last"
    if early == _UNBEATEN:
        return Phrase(f"Only {later} can beat it, with a tie on a d{his.die}", brief)
    return Phrase(early + also, brief, early.spoken + also)


def _beats_a_paladin(his: Throw, *, leading: bool) -> Phrase:
    least = his.value + leading
    if least > his.die:
        return _UNBEATEN
    return Phrase(
        f"To win: {least} or more, and only on a d{his.die}",
        f"Beat: {least}+, only on d{his.die}",
        f"Beat it with {_with_article([least])} or more, and only on a d{his.die}",
    )


# The status, the panels, and the parts that several screens share.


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
