"""One turn of a fully tracked trick: card, die and value, with anything rarer behind OK."""

from dataclasses import replace

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, seats
from companion.engine.views import Part, Text
from companion.games.crits import moves, tricks, view, wording
from companion.games.crits.dialogues import asking, rounds, solo
from companion.games.crits.pieces import CRITS_A_ROUND, Suit, solid
from companion.games.crits.state import Tavern


def turn(state: Tavern) -> Dialogue[Move]:
    extras = _extras(state)
    card = yield from _card(state, extras)
    if card is not None:
        return (yield from _play(state, card))
    rule = wording.crits(state.house)
    match (yield from Choose("Which?", extras, rule=rule).unless_obvious()):
        case "quest":
            return (yield from asking.quest(state))
        case "bid":
            return (yield from rounds.bid(state))
        case "sneak":
            return moves.Sneak()
    card = yield from _card(state, [])
    assert card
    return (yield from _with_crits(state, (yield from _play(state, card))))


def _extras(state: Tavern) -> list[Choice[str]]:
    extras = []
    if state.parties[state.waiting[0]].crits < CRITS_A_ROUND:
        extras.append(Choice("CRIT", "crit", Pad.UP, detail="play a card, then use a CRIT"))
        if Suit.ROGUE in state.house.suits:
            extras.append(Choice("Sneak", "sneak", Pad.LEFT, detail="play last"))
    if asking.questers(state):
        extras.append(Choice("Quest", "quest", Pad.DOWN, tap="quest=card"))
    if rounds.bidders(state):
        extras.append(Choice(rounds.bid_label(state), "bid", Pad.RIGHT))
    return extras


def _scene(state: Tavern) -> list[Part]:
    if state.house.solo and not state.suit:
        return solo.so_far(state)
    if not state.suit:
        return asking.last_trick(state) or [Text("Lead the first trick")]
    if state.house.solo:
        return [view.drakors_roll(state)]
    counted = [str(play.throw) for play in state.plays if play.card in (state.suit, Suit.BARD)]
    return [Text(view.aim(state.suit)), Text(" ".join(counted))]


def _card(state: Tavern, extras: list[Choice[str]]) -> Choose[Suit | None]:
    choices: list[Choice[Suit | None]] = [
        *asking.suit_choices(state),
        asking.suit_choice(Suit.BARD, Pad.DOWN),
    ]
    if extras:
        labels = [extra.label for extra in extras]
        tap = "quest" if "Quest" in labels else None
        label, detail = ("More", ", ".join(labels)) if extras[1:] else (labels[0], extras[0].detail)
        choices.append(Choice(label, None, Pad.OK, tap=tap, detail=detail))
    question = f"{state.house.names[state.waiting[0]]}'s card?"
    if state.house.solo:
        question = (
            f"{state.suit.label} {state.plays[0].throw}. Card?" if state.suit else "Your card?"
        )
    rule = wording.trick(state.house, state.suit)
    return Choose(question, choices, show=_scene(state), rule=rule)


def _value(question: str, die: int, rule: str) -> Dialogue[int]:
    """A die that is played has left its screen, so a reader may give its value."""
    (value,) = yield from Roll(question, (solid(die),), rule=rule).numbers()
    return value


def _play(state: Tavern, card: Suit) -> Dialogue[moves.Play]:
    declared = None
    if card is Suit.BARD and not state.suit:
        choices = asking.suit_choices(state)
        declared = yield from Choose("The Bard leads as?", choices, rule=wording.BARD)
    show = []
    if state.house.solo and state.suit and card in (state.suit, Suit.BARD):
        show.append(Text(view.what_beats(state.suit, state.plays[0].throw, leading=False)))
    unused = state.parties[state.waiting[0]].unused
    die = yield from asking.which_die("Which die?", unused, wording.DIE, show)
    value = yield from _value(f"The d{die} shows?", die, wording.DIE)
    return moves.Play(moves.Card(card, declared), die, value)


def _with_crits(state: Tavern, play: moves.Play) -> Dialogue[Move]:
    while True:
        now = tricks.midplay(state, play)
        own = now.plays[-1]
        if now.parties[own.seat].crits == CRITS_A_ROUND:
            return play
        choices: list[Choice[Suit | None]] = [*_crits(now), Choice("Done", None, Pad.OK)]
        question, show = (
            "Another CRIT?" if play.crits else "Which CRIT?",
            [Text(f"Now {own.throw}")],
        )
        suit = yield from Choose(question, choices, show=show, rule=wording.crits(state.house))
        if suit is None:
            return play
        play = replace(play, crits=(*play.crits, (yield from _crit(now, suit))))


def _swaps(state: Tavern) -> list[Choice[int]]:
    own = state.plays[-1]
    party = state.parties[own.seat]
    barred = (own.throw.die, party.bid_die)
    return [
        Choice(str(throw), throw.die) for throw in sorted(party.used) if throw.die not in barred
    ]


def _crits(state: Tavern) -> list[Choice[Suit]]:
    """Each CRIT is on the key of its card."""
    usable = {
        Suit.BARBARIAN: "Rage",
        Suit.WIZARD: "Transmute" if _swaps(state) else None,
        Suit.DRUID: "Entangle" if len(state.plays) > 1 else None,
        Suit.PALADIN: "Defend",
        Suit.BARD: "Improvise",
    }
    cards = [*asking.suit_choices(state), asking.suit_choice(Suit.BARD, Pad.DOWN)]
    return [
        replace(card, label=label, detail=card.label)
        for card in cards
        if (label := usable.get(card.value))
    ]


def _crit(state: Tavern, suit: Suit) -> Dialogue[moves.DieCrit]:
    (die, value), rule = state.plays[-1].throw, wording.CRITS[suit]
    if suit is Suit.BARBARIAN:
        values = [v for v in range(value - 3, value + 4) if v != value and 1 <= v <= die]
        choices = asking.keyed([Choice(str(v), v) for v in values])
        return moves.Rage((yield from Choose(f"Rage the {value} to?", choices, rule=rule)))
    if suit is Suit.BARD:
        return moves.Improvise((yield from _value(f"The d{die} ends on?", die, rule)))
    if suit is Suit.WIZARD:
        swap = Choose("Swap it for?", asking.keyed(_swaps(state)), rule=rule)
        return moves.Transmute((yield from swap.unless_obvious()))
    if suit is Suit.DRUID:
        dice = {play.seat: play.throw.die for play in state.plays[:-1]}
        victims = Choose("Entangle whom?", seats(state.house.names, dice), rule=rule)
        seat = yield from victims.unless_obvious()
        question = f"{state.house.names[seat]}'s d{dice[seat]} shows?"
        return moves.Entangle(seat, (yield from _value(question, dice[seat], rule)))
    return moves.Defend()
