"""Asks a solo player for what is behind their screen, and answers with odds. Nothing is kept."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Advice, Job, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll
from companion.engine.views import Big, Page, Rows, Text
from companion.games.crits import help
from companion.games.crits.bots import coach, odds
from companion.games.crits.components import DICE, FIRST_SUITS, TRICKS, Suit, Throw, solid
from companion.games.crits.dialogues import asking
from companion.games.crits.state import PLAYER, CritsState
from companion.games.crits.views.words import count, in_words

_Suits = tuple[Suit | None, ...]


def on_offer(state: CritsState) -> bool:
    return (
        state.options.solo
        and not state.played_out
        and state.waiting[:1] == (PLAYER,)
        and not state.turn
    )


def odds_for_a_die(state: CritsState) -> Dialogue[Outcome]:
    unused = state.seats[PLAYER].unused
    die = yield from asking.which_die("Odds for which die?", "odds.die", unused, help.ODDS)
    (throw,) = yield from _behind_the_screen((die,))
    suits = (state.suit,) if state.suit else FIRST_SUITS
    think = partial(_odds, odds.Position.of(state), suits, throw)
    return think() if state.suit else Job(think)


def best_play(state: CritsState) -> Dialogue[Outcome]:
    suits = yield from _playable(state)
    dice = yield from _behind_the_screen((yield from _dice_left(state)))
    return Job(partial(_best, odds.Position.of(state), suits, dice))


def _behind_the_screen(dice: tuple[int, ...]) -> Dialogue[tuple[Throw, ...]]:
    roll = Roll(
        "Behind your screen",
        tuple(map(solid, dice)),
        key="advice.dice",
        hidden=True,
        rule=help.ODDS,
    )
    return tuple(map(Throw, dice, (yield from roll.numbers())))


def _dice_left(state: CritsState) -> Dialogue[tuple[int, ...]]:
    """A guided game has to ask: for the used dice or the unused, whichever are fewer."""
    if state.full:
        return state.seats[PLAYER].unused
    used, others = state.tricks <= TRICKS // 2, list(DICE)
    key = "advice.used" if used else "advice.left"
    for _ in range(min(state.tricks, TRICKS - state.tricks)):
        question = "A die" if len(others) == len(DICE) else "Another"
        question += " you have used?" if used else " you have left?"
        others.remove((yield from asking.which_die(question, key, others, help.ODDS)))
    return tuple(die for die in DICE if (die in others) == used)


def _playable(state: CritsState) -> Dialogue[_Suits]:
    choices: list[Choice[_Suits]]
    if led := state.suit:
        choices = [
            Choice("Yes", (led,), Pad.RIGHT, key="yes"),
            Choice("No, but the Bard", (None, led), Pad.UP, key="bard"),
            Choice("No", (None,), Pad.LEFT, key="no"),
        ]
        return (
            yield from Choose(f"Hold a {led.label}?", choices, key="advice.follow", rule=help.ODDS)
        )
    choices = [Choice("All three, or Bard", FIRST_SUITS, key="all")] + [
        Choice(", ".join(suit.label for suit in suits), suits, key="-".join(suits))
        for size in (2, 1)
        for suits in combinations(FIRST_SUITS, size)
    ]
    return (yield from Choose("Suits in your hand?", choices, key="advice.suits", rule=help.ODDS))


def percent(chance: Fraction) -> str:
    """Only a sure thing is shown as 0% or 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return Phrase("over 99%", ">99%") if rounded else Phrase("under 1%", "<1%")
    return f"{rounded}%"


def _odds(position: odds.Position, suits: Sequence[Suit], throw: Throw) -> Advice:
    kept = [percent(odds.kept(position, suit, throw)) for suit in suits]
    rerolled = [percent(odds.rerolled(position, suit, throw.die)) for suit in suits]
    rows: list[tuple[str, str]] = [("Kept", kept[0]), ("Rerolled", rerolled[0])]
    if len(suits) > 1:
        both = zip(suits, kept, rerolled, strict=True)
        rows = [("Lead", Phrase("Your chance", short="kept / reroll"))]
        rows += [
            (s.label, joined(a, Phrase(" kept, ", " / "), b, Phrase(" rerolled", "")))
            for s, a, b in both
        ]
    title = joined("Odds for ", in_words(throw))
    return Advice((Page(title, (Rows(tuple(rows)),), key="odds.result"),))


def _best(position: odds.Position, suits: _Suits, dice: Sequence[Throw]) -> Advice:
    """Among equal plays the first suit is taken, so a slough is listed before the Bard."""
    best = coach.options(position, suits, dice)[0]
    card = "off suit" if not best.suit else "Bard" if None in suits else best.suit.label
    keep = joined(Phrase("Keep the ", short="Keep "), in_words(best.throw))
    die = f"Reroll the d{best.throw.die}" if best.reroll else keep
    need = position.need
    plan = f"Win {count(need, 'more trick')}" if need > 0 else "You want no more tricks"
    parts = (Big(die), Text(joined("Takes the trick: ", percent(best.chance))), Text(plan))
    return Advice((Page(f"Best play: {card}", parts, key="advice.result"),))
