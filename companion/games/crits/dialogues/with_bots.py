"""What only a table with bots is asked: for their true cards, and about a guided trick."""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import BARD, CRITS_A_ROUND, DICE, HAND_SIZE, Suit, solid
from companion.games.crits.dialogues import amount, asking, keyed
from companion.games.crits.rules import guided, hands
from companion.games.crits.state import CritsState
from companion.games.crits.views import bot_turns, table
from companion.games.crits.views.words import aim, span


def true_cards(state: CritsState, seat: int) -> Dialogue[Move]:
    return _tapped(state, seat) if seat in state.options.bots else _counted(state, seat)


def _counted(state: CritsState, seat: int) -> Dialogue[Move]:
    """A count that the others have settled is not asked for."""
    fitting = hands.possible_hands(state.options)
    show = [Text(f"{state.options.names[seat]}'s hand")]
    for suit in state.options.suits:
        counts = sorted({hand.count(suit) for hand in fitting})
        choices, question = [Choice(str(n), n) for n in counts], f"How many {suit.label}s?"
        held = yield from amount(question, "deal.count", choices, help.TRUE_CARDS, show)
        fitting = [hand for hand in fitting if hand.count(suit) == held]
    return moves.Holds(seat, fitting[0])


def _tapped(state: CritsState, seat: int) -> Dialogue[Move]:
    choices = [*asking.suit_choices(state), asking.suit_choice(BARD, Pad.DOWN)]
    question, cards = f"Tap {state.options.names[seat]}'s, face down", []
    for number in range(1, HAND_SIZE + 1):
        show = [Big(f"Card {number} of {HAND_SIZE}")]
        cards.append(
            (yield from Choose(question, choices, key="deal.tap", show=show, rule=help.TRUE_CARDS))
        )
    return moves.Hand(seat, tuple(sorted(cards)))


def guided_trick(state: CritsState) -> Dialogue[Move]:
    if not guided.next_bots(state):
        return _who_won(state)
    return _played(state, state.suit) if state.suit else _led(state)


def _up_to_the_bot(state: CritsState) -> Phrase:
    bot = state.options.names[guided.next_bots(state)[0]]
    return Phrase(f"Play in turn, and stop when it comes to {bot}", short=f"Play up to {bot}")


def _led(state: CritsState) -> Dialogue[Move]:
    options, (leader, second, *_) = state.options, state.waiting
    show = bot_turns.news(state)
    if second in options.people:
        show.append(Text(_up_to_the_bot(state)))
    if state.tricks:
        show.append(Text(table.tricks_won(state)))
    elif state.challenge:
        show.append(Text(help.CHALLENGE_LINES[state.challenge]))
    name = options.names[leader]
    question = Phrase(f"{name} leads a card with a die. Which suit?", short=f"{name} leads. Suit?")
    sneak = Suit.ROGUE in options.suits and state.seats[leader].crits < CRITS_A_ROUND
    led = yield from asking.lead(state, question, "bot.suit", show, sneak=sneak)
    if not isinstance(led, Suit):
        return led
    return moves.Led(led, (yield from _best(state, led)) if guided.wants_best(state) else None)


def _played(state: CritsState, suit: Suit) -> Dialogue[Move]:
    """A bot that is still to play must not show its card before the people ahead of it have."""
    choices = [*asking.quest_choice(state, Pad.DOWN), Choice("Done", "done", Pad.OK)]
    show = bot_turns.so_far(state) if state.plays else [*bot_turns.news(state), Text(aim(suit))]
    rule = f"{help.trick(state.options, suit)} {help.BOTS}"
    asked = Choose(_up_to_the_bot(state), choices, key="bot.played", show=show, rule=rule)
    if (yield from asked) == "quest":
        return (yield from asking.quest(state))
    return moves.Followed((yield from _best(state, suit)) if guided.wants_best(state) else None)


def _best(state: CritsState, suit: Suit) -> Dialogue[moves.Best]:
    die = None
    if suit is Suit.PALADIN and not guided.lead_die(state):
        die = yield from asking.which_die("The leader's die?", "bot.lead-die", DICE, help.BEST)
    bands = guided.bands(suit, die or guided.lead_die(state))
    choices = keyed([Choice(span(band), band, key=f"from-{band[0]}") for band in bands])
    question = "Highest value so far?" if suit is Suit.DRUID else "The value to beat?"
    show = [Text(aim(suit))]
    band = yield from Choose(question, choices, key="bot.best", show=show, rule=help.BEST)
    return moves.Best(band, die)


def _who_won(state: CritsState) -> Dialogue[Move]:
    choices: list[Choice[int | str]] = [
        *seats(state.options.names, guided.may_win(state)),
        *asking.quest_choice(state, Pad.OK),
    ]
    question: str = "Who won?"
    if state.waiting:
        question = Phrase("Finish the trick. Who won?", short="Play on. Who won?")
    show: list[Part] = bot_turns.so_far(state)
    rule = f"{help.trick(state.options, state.suit)} {help.crits(state.options)} {help.BOTS}"
    seat = yield from Choose(question, choices, key="bot.winner", show=show, rule=rule)
    return moves.Trick(seat) if isinstance(seat, int) else (yield from asking.quest(state))


def may_entangle(state: CritsState) -> bool:
    return (
        not state.full
        and Suit.DRUID in state.options.suits
        and bool(state.plays)
        and not state.turn
    )


def entangle(state: CritsState) -> Dialogue[Move]:
    dice, rule = {play.seat: play.throw.die for play in state.plays}, help.CRITS[Suit.DRUID]
    whom = Choose("Entangle whom?", seats(state.options.names, dice), key="crit.victim", rule=rule)
    seat = yield from whom.unless_obvious()
    purpose = ("entangled", state.ledger.round, state.tricks, seat, state.rolls)
    question = f"{state.options.names[seat]}'s d{dice[seat]}"
    roll = Roll(question, (solid(dice[seat]),), purpose, key="crit.entangle", rule=rule)
    (value,) = yield from roll.numbers()
    return moves.Entangled(seat, value)
