"""A round at a table: its start, its tricks when they are guided, and its end."""

from collections.abc import Sequence

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Roll, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import (
    AIMS,
    CRITS_A_ROUND,
    DICE,
    HAND_SIZE,
    Challenge,
    Suit,
    Throw,
    solid,
)
from companion.games.crits.dialogues import KEYS, amount, asking, keyed
from companion.games.crits.rules import guided, hands
from companion.games.crits.rules.rounds import contenders, most_bards, untallied
from companion.games.crits.rules.tricks import best_values, judge
from companion.games.crits.state import CritsState, Played, Verdict
from companion.games.crits.views import bot_turns, table

_CHALLENGE_KEYS = dict(zip(Challenge, (Pad.LEFT, Pad.UP, Pad.DOWN, Pad.RIGHT), strict=True))


def _has_a_bot(state: CritsState, tied: tuple[int, ...]) -> bool:
    """Nobody may settle a tie for a bot, so it goes straight to the dice."""
    return len(tied) > 1 and any(seat in state.options.bots for seat in tied)


def initiative(state: CritsState) -> Dialogue[Move]:
    tied = contenders(state)
    if len(tied) == 1:
        return moves.Lead(tied[0])
    if not (state.tied or _has_a_bot(state, tied)):
        choices: list[Choice[int | None]] = [
            *seats(state.options.names, tied),
            Choice("Roll off", None, Pad.OK, key="roll"),
        ]
        show = [Text("Highest d20 leads" if state.ledger.round == 1 else "Tied: highest d20 leads")]
        seat = yield from Choose(
            "Who leads?", choices, key="round.lead", show=show, rule=help.INITIATIVE
        )
        if seat is not None:
            return moves.Lead(seat)
    return (yield from _roll_off(state, help.INITIATIVE))


def _roll_off(state: CritsState, rule: str) -> Dialogue[Move]:
    """A roll for each player, so that nobody has to say whose d20 is whose."""
    rolls = []
    for seat in contenders(state):
        purpose = ("rolloff", state.ledger.round, state.rolls, seat)
        roll = Roll(
            f"{state.options.names[seat]}'s d20",
            (solid(20),),
            purpose,
            key="rolloff.die",
            rule=rule,
        )
        (value,) = yield from roll.numbers()
        rolls.append((seat, value))
    return moves.RollOff(tuple(rolls))


def challenge(state: CritsState, luck: Luck) -> Dialogue[Move]:
    options, number, pickers = state.options, state.ledger.round, contenders(state)
    two = len(options.names) == 2
    rule = help.ROUND_START.format(quests=help.PUBLIC_ROW if two else help.DRAFT)
    rule += "".join(f" {c.title()}: {help.CHALLENGES[c]}" for c in options.challenges)
    if len(state.tied) > 1 or (number > 1 and _has_a_bot(state, pickers)):
        return (yield from _roll_off(state, rule))

    choices: list[Choice[Challenge | None]] = [
        Choice(c.title(), c, _CHALLENGE_KEYS[c], detail=help.CHALLENGES[c])
        for c in options.challenges
    ]
    question: str
    if number == 1:
        question = "Which Challenge is up?"
        choices.append(Choice("Draw", None, Pad.OK, key="draw"))
    elif len(pickers) > 1:
        question = Phrase("The poorest roll d20s to pick the Challenge", "Poorest roll off to pick")
        choices.append(Choice("Roll", None, Pad.OK, key="roll"))
    else:
        question = joined(options.names[pickers[0]], Phrase(" picks the Challenge", " picks one"))
    show = bot_turns.dealing(state)
    prompt = Choose(question, choices, key="round.challenge", show=show, rule=rule)
    if chosen := (yield from prompt):
        return moves.SetChallenge(chosen)
    if number == 1:
        return moves.SetChallenge(luck.shuffled(options.challenges, "challenge", number)[0])
    return (yield from _roll_off(state, rule))


def guided_trick(state: CritsState) -> Dialogue[Outcome]:
    names = state.options.names
    show = [Text(f"{names[state.waiting[0]]} leads"), *_standing(state)]
    choices: list[Choice[int | str]] = [*seats(names), *asking.quest_choice(state, Pad.OK)]
    # Four seats and a Quest fill the pad, which leaves the ruling to the menu.
    taken = {choice.pad for choice in choices}
    if spare := [pad for pad in (Pad.DOWN, Pad.OK) if pad not in taken]:
        choices.append(Choice("Judge", "judge", spare[0], detail="work out who won"))
    rule = help.trick(state.options) + " " + help.crits(state.options)
    seat = yield from Choose(
        "Who took the trick?", choices, key="trick.winner", show=show, rule=rule
    )
    if isinstance(seat, int):
        return moves.Trick(seat)
    return (yield from asking.quest(state) if seat == "quest" else judge_a_trick(state))


def _standing(state: CritsState) -> list[Text]:
    """The tricks won so far or, before the first, what the Challenge pays."""
    if state.tricks:
        return [Text(table.tricks_won(state))]
    return [Text(help.CHALLENGE_LINES[state.challenge])] if state.challenge else []


def bid_label(state: CritsState) -> str:
    return "Bid" if state.tricks else "Nil bid"


def bid(state: CritsState) -> Dialogue[Move]:
    question = "Who bids their die?" if state.tricks else "Who bids nil?"
    seat = yield from Choose(
        question, seats(state.options.names, asking.bidders(state)), key="bid.seat", rule=help.BID
    )
    if not state.tricks:
        return moves.Nil(seat)
    if state.full:
        return moves.Bid(seat)
    value = yield from Number("The bid die shows?", 1, 20, 2, key="bid.value", rule=help.BID)
    return moves.Bid(seat, value)


def ending(state: CritsState) -> Dialogue[Move]:
    """Last Quests and bids, then whatever a guided table has to count."""
    tallying = any(own.tallied_match is not None for own in state.seats)
    news = bot_turns.news(state)
    if not tallying and (state.full or news or asking.questers(state)):
        rule = help.SOLO_END if state.options.solo else help.TABLE_END
        choices = asking.quest_choice(state, Pad.DOWN)
        if state.full and asking.bidders(state):
            choices.append(Choice("Bid", "bid", Pad.UP))
        choices.append(Choice("Score", "score", Pad.OK))
        question = "Any last Quests?" if asking.questers(state) else "The round is over"
        show = [*asking.last_trick(state), *news]
        if state.options.solo and state.full:
            show.append(table.drakors_roll(state))
        elif not state.options.solo:
            show.append(Text(table.tricks_won(state)))
        match (yield from Choose(question, choices, key="round.end", show=show, rule=rule)):
            case "quest":
                return (yield from asking.quest(state))
            case "bid":
                return (yield from bid(state))
    if left := untallied(state):
        return (yield from _tally(state, left[0]))
    return moves.End()


def _tally(state: CritsState, seat: int) -> Dialogue[Move]:
    assert state.challenge
    own = state.seats[seat]
    won = Phrase(table.count(own.tricks, "trick"), short=str(own.tricks))
    show = [Big(joined(f"{state.options.names[seat]} won ", won))]
    counts = [Choice(str(bards), bards) for bards in range(most_bards(state, seat) + 1)]
    question: str = "Bards in those tricks?"
    if state.options.bots:
        question = Phrase(
            "Face-up Bards in those tricks? A bot's are counted", "Face-up Bards won?"
        )
    bards = yield from amount(question, "tally.bards", counts, help.TABLE_END, show)
    if state.challenge is Challenge.CREATIVE or own.bid is not None or seat in state.options.bots:
        return moves.Tally(seat, moves.Bards(bards))
    question = f"Any die showing {own.tricks}?"
    if state.challenge is Challenge.BRUTAL:
        question = f"Was the bid {own.tricks or 'nil'}?"
    match = yield from asking.yes_or_no(
        question, "tally.match", show, help.CHALLENGES[state.challenge]
    )
    return moves.Tally(seat, moves.Bards(bards), match)


# What only a table with bots is asked: for their true cards, and about a guided trick.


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
    choices = asking.card_choices(state)
    question, cards = f"Tap {state.options.names[seat]}'s, face down", []
    for number in range(1, HAND_SIZE + 1):
        show = [Big(f"Card {number} of {HAND_SIZE}")]
        cards.append(
            (yield from Choose(question, choices, key="deal.tap", show=show, rule=help.TRUE_CARDS))
        )
    return moves.Hand(seat, tuple(sorted(cards)))


def trick_with_bots(state: CritsState) -> Dialogue[Move]:
    if not guided.next_bots(state):
        return _who_won(state)
    return _ask_played(state, state.suit) if state.suit else _ask_led(state)


def _up_to_the_bot(state: CritsState) -> Phrase:
    bot = state.options.names[guided.next_bots(state)[0]]
    return Phrase(f"Play in turn, and stop when it comes to {bot}", short=f"Play up to {bot}")


def _ask_led(state: CritsState) -> Dialogue[Move]:
    options, (leader, second, *_) = state.options, state.waiting
    show = bot_turns.news(state)
    if second in options.people:
        show.append(Text(_up_to_the_bot(state)))
    show += _standing(state)
    name = options.names[leader]
    question = Phrase(f"{name} leads a card with a die. Which suit?", short=f"{name} leads. Suit?")
    sneak = Suit.ROGUE in options.suits and state.seats[leader].crits < CRITS_A_ROUND
    led = yield from asking.lead(state, question, "bot.suit", show, sneak=sneak)
    if not isinstance(led, Suit):
        return led
    return moves.Led(
        led, (yield from _value_to_beat(state, led)) if guided.wants_best(state) else None
    )


def _ask_played(state: CritsState, suit: Suit) -> Dialogue[Move]:
    """A bot that is still to play must not show its card before the people ahead of it have."""
    choices = [*asking.quest_choice(state, Pad.DOWN), Choice("Done", "done", Pad.OK)]
    show = (
        bot_turns.so_far(state) if state.plays else [*bot_turns.news(state), Text(table.aim(suit))]
    )
    rule = f"{help.trick(state.options, suit)} {help.BOTS}"
    asked = Choose(_up_to_the_bot(state), choices, key="bot.played", show=show, rule=rule)
    if (yield from asked) == "quest":
        return (yield from asking.quest(state))
    return moves.Followed(
        (yield from _value_to_beat(state, suit)) if guided.wants_best(state) else None
    )


def _value_to_beat(state: CritsState, suit: Suit) -> Dialogue[moves.Best]:
    die = None
    if suit is Suit.PALADIN and not guided.lead_die(state):
        die = yield from asking.which_die("The leader's die?", "bot.lead-die", DICE, help.BEST)
    bands = guided.bands(suit, die or guided.lead_die(state))
    choices = keyed([Choice(table.span(band), band, key=f"from-{band[0]}") for band in bands])
    question = "Highest value so far?" if suit is Suit.DRUID else "The value to beat?"
    show = [Text(table.aim(suit))]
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


# Judges one trick for a guided table. It asks no more about a die than the verdict needs.


_Values = Sequence[int]
"""What a die may show, as far as anybody has said."""
_FIVES = [table.VALUES[at : at + 5] for at in range(0, len(table.VALUES), 5)]


def judge_a_trick(state: CritsState) -> Dialogue[Outcome]:
    options = state.options
    suits = asking.suit_choices(state)
    suit = state.suit or (
        yield from Choose("Suit led?", suits, key="judge.suit", rule=help.trick(options))
    )
    rule = help.trick(options, suit)
    shown = yield from _ask_values(state, suit, rule)
    if len(shown) == 1:
        winner, reason = min(shown), "No other card counts"
    else:
        verdict = yield from _settle_ties(state, suit, {s: v[0] for s, v in shown.items()}, rule)
        winner, reason = verdict.winner, table.reason(verdict)
        if verdict.reason.startswith("Tie"):
            reason = "A tie:" + verdict.reason.partition(":")[2]
        elif shown[winner][1:]:
            reason = joined(table.span(shown[winner]), f" is {AIMS[suit]}")

    show: list[Part] = [Big(f"{options.names[winner]} wins"), Text(reason)]
    choices: list[Choice[Outcome]] = [Choice("Close", None, Pad.OK, key="close")]
    if state.begun and not state.played_out:
        count = Choice("Count it", moves.Trick(winner), Pad.OK, key="count")
        choices = [Choice("Close", None, Pad.LEFT, key="close"), count]
    return (yield from Choose(table.aim(suit), choices, key="judge.verdict", show=show, rule=rule))


def _order_of_play(state: CritsState) -> tuple[int, ...]:
    leader = state.plays[0].seat if state.plays else state.ledger.turn
    return state.options.clockwise[leader if state.told.led_by is None else state.told.led_by]


def _ask_values(state: CritsState, suit: Suit, rule: str) -> Dialogue[dict[int, _Values]]:
    """Those of the cards that count. A value takes two presses, and the last one only one."""
    running = guided.may_win(state)
    shown: dict[int, _Values] = {p.seat: [p.throw.value] for p in state.plays if p.seat in running}
    *others, last = (seat for seat in _order_of_play(state) if seat in state.options.people)
    for seat in others:
        if five := (yield from _one_of(state, seat, suit, _FIVES, rule)):
            exactly = keyed([Choice(str(value), value) for value in five])
            question = f"{state.options.names[seat]}'s value?"
            shown[seat] = [(yield from Choose(question, exactly, key="judge.exact", rule=rule))]
    if not shown:
        return {last: table.VALUES}
    alike = _alike(state, suit, [values[0] for values in shown.values()])
    if values := (yield from _one_of(state, last, suit, alike, rule)):
        shown[last] = values
    return shown


def _alike(state: CritsState, suit: Suit, known: list[int]) -> list[_Values]:
    """The values of one more die, grouped by which cards they would leave in the running."""
    groups: dict[tuple[bool, ...], list[int]] = {}
    for value in table.VALUES:
        values = (*known, value)
        best = best_values(suit, values, state.options.druid_ranks_cards)
        groups.setdefault(tuple(each in best for each in values), []).append(value)
    return list(groups.values())


def _one_of(
    state: CritsState, seat: int, suit: Suit, groups: Sequence[_Values], rule: str
) -> Choose[_Values]:
    choices: list[Choice[_Values]] = [Choice(table.span(g), g, key=f"from-{g[0]}") for g in groups]
    why: str = Phrase("Out: the card is off suit. A Bard always follows", "Out: off suit, no Bard")
    if suit is Suit.PALADIN:
        why = Phrase(
            "Out: off suit, or not on the leader's size of die", "Out: off suit or die size"
        )
    on_the_pad = len(choices) < len(KEYS)
    out = Choice("Out", (), Pad.OK if on_the_pad else None, key="out")
    choices = [*(keyed(choices) if on_the_pad else choices), out]
    question = f"{state.options.names[seat]}'s value?"
    return Choose(question, choices, key="judge.value", show=[Text(why)], rule=rule)


def _settle_ties(
    state: CritsState, suit: Suit, values: dict[int, int], rule: str
) -> Dialogue[Verdict]:
    options, order = state.options, [seat for seat in _order_of_play(state) if seat in values]
    best = best_values(suit, tuple(values.values()), options.druid_ranks_cards)
    tied = [seat for seat in order if values[seat] in best]
    dice, defender = dict.fromkeys(order, DICE[-1]), None

    if len(tied) > 1 and Suit.PALADIN in options.suits:
        choices: list[Choice[int | None]] = [
            *seats(options.names, sorted(tied)),
            Choice("Nobody", None, Pad.OK, key="nobody"),
        ]
        defender = yield from Choose(
            "Tied. Who Defended last?", choices, key="judge.defender", rule=rule
        )
    if len(tied) > 1 and defender is None and suit is not Suit.PALADIN:
        for seat in tied:
            fitting = [die for die in DICE if die >= values[seat]]
            dice[seat] = yield from asking.which_die(
                f"Tied. {options.names[seat]}'s die?", "judge.die", fitting, rule
            )
        tied = [seat for seat in tied if dice[seat] == max(dice[other] for other in tied)]
    # Without Rogues nobody can have Sneaked, so the order is known.
    if (
        len(tied) > 1
        and defender is None
        and (Suit.ROGUE in options.suits or not state.begun or state.played_out)
    ):
        later = seats(options.names, sorted(tied))
        last = yield from Choose("Tied. Who played last?", later, key="judge.last", rule=rule)
        order.sort(key=lambda seat: seat == last)

    plays = [Played(s, suit, Throw(dice[s], values[s]), s == defender) for s in order]
    return judge(suit, plays, options.druid_ranks_cards)
