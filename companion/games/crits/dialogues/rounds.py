"""The start and the end of a round at a table, and its tricks when guided."""

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Roll, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import moves, rules, view, wording
from companion.games.crits.dialogues import asking
from companion.games.crits.pieces import Challenge, solid
from companion.games.crits.state import Tavern

_CHALLENGE_KEYS = dict(zip(Challenge, (Pad.LEFT, Pad.UP, Pad.DOWN, Pad.RIGHT), strict=True))


def initiative(state: Tavern) -> Dialogue[Move]:
    tied = rules.contenders(state)
    if len(tied) == 1:
        return moves.Lead(tied[0])
    if not state.tied:
        choices: list[Choice[int | None]] = [
            *seats(state.house.names, tied),
            Choice("Roll off", None, Pad.OK),
        ]
        show = [Text("Highest d20 leads" if state.ledger.round == 1 else "Tied: highest d20 leads")]
        seat = yield from Choose("Who leads?", choices, show=show, rule=wording.INITIATIVE)
        if seat is not None:
            return moves.Lead(seat)
    return (yield from _roll_off(state, wording.INITIATIVE))


def _roll_off(state: Tavern, rule: str) -> Dialogue[Move]:
    """A roll for each player, so that nobody has to say whose d20 is whose."""
    rolls = []
    for seat in rules.contenders(state):
        purpose = ("rolloff", state.ledger.round, state.rolls, seat)
        roll = Roll(f"{state.house.names[seat]}'s d20", (solid(20),), purpose, rule=rule)
        (value,) = yield from roll.numbers()
        rolls.append((seat, value))
    return moves.RollOff(tuple(rolls))


def challenge(state: Tavern, luck: Luck) -> Dialogue[Move]:
    house, number, pickers = state.house, state.ledger.round, rules.contenders(state)
    two = len(house.names) == 2
    rule = wording.ROUND_START.format(quests=wording.PUBLIC_ROW if two else wording.DRAFT)
    rule += "".join(f" {c.title()}: {wording.CHALLENGES[c]}" for c in house.challenges)
    if len(state.tied) > 1:
        return (yield from _roll_off(state, rule))

    choices: list[Choice[Challenge | None]] = [
        Choice(c.title(), c, _CHALLENGE_KEYS[c], detail=wording.CHALLENGES[c])
        for c in house.challenges
    ]
    if number == 1:
        question, choices = "Which Challenge is up?", [*choices, Choice("Draw", None, Pad.OK)]
    elif len(pickers) > 1:
        question, choices = "Poorest roll off to pick", [*choices, Choice("Roll", None, Pad.OK)]
    else:
        question = f"{house.names[pickers[0]]} picks one"
    assert state.lead is not None
    draft = "Draft Quests " + ("to the left" if number % 2 else "to the right")
    show = [
        Text(f"{house.names[state.lead]} leads. All roll"),
        Text(f"{house.names[state.lead - 1]} deals 8 each"),
        Text("Turn up 6 Quests" if two else draft),
    ]
    if chosen := (yield from Choose(question, choices, show=show, rule=rule)):
        return moves.SetChallenge(chosen)
    if number == 1:
        return moves.SetChallenge(luck.shuffled(house.challenges, "challenge", number)[0])
    return (yield from _roll_off(state, rule))


def guided_trick(state: Tavern) -> Dialogue[Move]:
    names = state.house.names
    show: list[Part] = [Text(f"{names[state.waiting[0]]} leads")]
    if state.tricks:
        show.append(Text(view.tricks_won(state)))
    elif state.challenge:
        show.append(Text(wording.CHALLENGES_IN_SHORT[state.challenge]))
    choices: list[Choice[int | str]] = [*seats(names), *asking.quest_choice(state, Pad.OK)]
    rule = wording.trick(state.house) + " " + wording.crits(state.house)
    seat = yield from Choose("Who took the trick?", choices, show=show, rule=rule)
    return moves.Trick(seat) if isinstance(seat, int) else (yield from asking.quest(state))


def bidders(state: Tavern) -> list[int]:
    """Who may bid now: nil before the first trick, and a die after any trick."""
    if state.challenge is not Challenge.BRUTAL or state.mid_trick:
        return []
    return [s for s, p in enumerate(state.parties) if p.bid is None and p.tallied_match is None]


def bid_label(state: Tavern) -> str:
    return "Bid" if state.tricks else "Nil bid"


def bid(state: Tavern) -> Dialogue[Move]:
    question = "Who bids their die?" if state.tricks else "Who bids nil?"
    seat = yield from Choose(question, seats(state.house.names, bidders(state)), rule=wording.BID)
    if not state.tricks:
        return moves.Nil(seat)
    if state.full:
        return moves.Bid(seat)
    return moves.Bid(seat, (yield from Number("The bid die shows?", 1, 20, 2, rule=wording.BID)))


def ending(state: Tavern) -> Dialogue[Move]:
    """Last Quests and bids, then whatever a guided table has to count."""
    tallying = any(party.tallied_match is not None for party in state.parties)
    if not tallying and (state.full or asking.questers(state)):
        rule = wording.SOLO_END if state.house.solo else wording.TABLE_END
        choices = asking.quest_choice(state, Pad.DOWN)
        if state.full and bidders(state):
            choices.append(Choice("Bid", "bid", Pad.UP))
        choices.append(Choice("Score", "score", Pad.OK))
        question = "Any last Quests?" if asking.questers(state) else "The round is over"
        show = asking.last_trick(state)
        if state.house.solo and state.full:
            show.append(view.drakors_roll(state))
        elif not state.house.solo:
            show.append(Text(view.tricks_won(state)))
        match (yield from Choose(question, choices, show=show, rule=rule)):
            case "quest":
                return (yield from asking.quest(state))
            case "bid":
                return (yield from bid(state))
    if left := rules.untallied(state):
        return (yield from _tally(state, left[0]))
    return moves.End()


def _tally(state: Tavern, seat: int) -> Dialogue[Move]:
    assert state.challenge
    party = state.parties[seat]
    show = [Big(f"{state.house.names[seat]} won {party.tricks}")]
    counts = [Choice(str(count), count) for count in range(rules.most_bards(state, seat) + 1)]
    bards = yield from asking.amount("Bards in those tricks?", counts, wording.TABLE_END, show)
    if state.challenge is Challenge.CREATIVE or party.bid is not None:
        return moves.Tally(seat, moves.Bards(bards))
    question = f"Any die showing {party.tricks}?"
    if state.challenge is Challenge.BRUTAL:
        question = f"Was the bid {party.tricks or 'nil'}?"
    match = yield from asking.yes_or_no(question, show, wording.CHALLENGES[state.challenge])
    return moves.Tally(seat, moves.Bards(bards), match)
