"""The start and the end of a round at a table, and its tricks when guided."""

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Roll, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import Challenge, solid
from companion.games.crits.dialogues import amount, asking, ruling
from companion.games.crits.rules.rounds import contenders, most_bards, untallied
from companion.games.crits.state import CritsState
from companion.games.crits.views import bot_turns, table
from companion.games.crits.views.words import count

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
    if number == 1:
        question, choices = (
            "Which Challenge is up?",
            [*choices, Choice("Draw", None, Pad.OK, key="draw")],
        )
    elif len(pickers) > 1:
        question, choices = (
            Phrase("The poorest roll d20s to pick the Challenge", "Poorest roll off to pick"),
            [*choices, Choice("Roll", None, Pad.OK, key="roll")],
        )
    else:
        question = joined(options.names[pickers[0]], Phrase(" picks the Challenge", " picks one"))
    show = bot_turns.dealing(state)
    if chosen := (
        yield from Choose(question, choices, key="round.challenge", show=show, rule=rule)
    ):
        return moves.SetChallenge(chosen)
    if number == 1:
        return moves.SetChallenge(luck.shuffled(options.challenges, "challenge", number)[0])
    return (yield from _roll_off(state, rule))


def guided_trick(state: CritsState) -> Dialogue[Outcome]:
    names = state.options.names
    show: list[Part] = [Text(f"{names[state.waiting[0]]} leads")]
    if state.tricks:
        show.append(Text(table.tricks_won(state)))
    elif state.challenge:
        show.append(Text(help.CHALLENGE_LINES[state.challenge]))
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
    return (yield from asking.quest(state) if seat == "quest" else ruling.judge_a_trick(state))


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
    won = Phrase(count(own.tricks, "trick"), short=str(own.tricks))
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
