"""What the table is shown: the status, the panels, the log and the sums."""

from companion.engine.rules import Step
from companion.engine.views import Big, Dice, Page, Part, Rolled, Rows, Text
from companion.games.crits import moves
from companion.games.crits.judge import AIMS, merit
from companion.games.crits.pieces import CRITS_A_ROUND, DICE, ROUNDS, Level, Suit, Throw, solid
from companion.games.crits.scoring import SOLO_WIN, challenge_pay
from companion.games.crits.state import DRAKOR, LOOT, PLAYER, Party, Played, Tavern, Verdict
from companion.games.crits.wording import CHALLENGES_IN_SHORT


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)


def aim(suit: Suit) -> str:
    return f"{suit.label}: {AIMS[suit]}"


def status(state: Tavern) -> str:
    number = state.ledger.round
    if not state.begun:
        phase = "Challenge" if state.house.solo or state.lead is not None else "Initiative"
        return f"Round {number}: {phase}"
    where = f"R{number} " + ("End" if state.played_out else f"T{state.tricks + 1}")
    if state.challenge:
        return f"{where} {state.challenge.title()}"
    purse = LOOT.show(state.ledger.scores[PLAYER])
    return f"{where} Won {state.parties[PLAYER].tricks} Goal {state.goal} {purse}"


def drakors_roll(state: Tavern) -> Dice:
    taken = state.parties[DRAKOR].used[-1]
    return Dice(tuple(Rolled(solid(t.die), t.value, t == taken) for t in state.drakor_rolled))


def what_beats(suit: Suit, his: Throw, *, leading: bool) -> str:
    """what_beats(Suit.WIZARD, Throw(10, 4), leading=False) == "Beat: 5, or 4/6 on d10+" """
    values, mark = range(1, 21), merit(suit, his.value)
    better = [value for value in values if merit(suit, value) > mark]
    equal = "/".join(str(value) for value in values if merit(suit, value) == mark)
    larger = [die for die in DICE if die > his.die or (die == his.die and not leading)]
    ways = []
    if better:
        low, high = better[0], better[-1]
        ways.append(str(low) if low == high else f"{low}+" if high == 20 else f"{low}-{high}")
    if larger:
        ways.append(f"{equal} on d{larger[0]}" + "+" * (len(larger) > 1))
    return "Beat: " + ", or ".join(ways) if ways else "Nothing beats it"


def drakors_play(state: Tavern) -> list[Part]:
    """His pick, all that he rolled, and what it takes to win."""
    assert state.suit
    his = state.plays[-1]
    beat = what_beats(state.suit, his.throw, leading=his.card is Suit.BARD)
    return [Big(f"{state.suit.label} {his.throw}"), drakors_roll(state), Text(beat)]


def took(state: Tavern, verdict: Verdict) -> str:
    return f"Trick to {state.house.names[verdict.winner]}"


def tricks_won(state: Tavern) -> str:
    return "Won " + ", ".join(
        f"{name}:{party.tricks}"
        for name, party in zip(state.house.names, state.parties, strict=True)
        if party.tricks
    )


def _plays(state: Tavern, plays: tuple[Played, ...]) -> Rows:
    return Rows(
        tuple(
            (state.house.names[p.seat], f"{p.card.label} {p.throw}" + " Defend" * p.defends)
            for p in plays
        )
    )


def _bid(party: Party) -> str:
    return "" if party.bid is None else f", bid {party.bid or 'nil'}"


def panels(state: Tavern) -> list[Page]:
    if not state.begun or state.ledger.over:
        return []
    seats = list(zip(state.house.names, state.parties, strict=True))
    won = Rows(tuple((name, count(party.tricks, "trick") + _bid(party)) for name, party in seats))
    if state.challenge:
        pages = [Page(state.challenge.title(), (won, Text(CHALLENGES_IN_SHORT[state.challenge])))]
    else:
        variant = (Text(f"House variant: {state.house.drakor}"),)
        level = variant * (state.house.drakor is not Level.BOOK)
        pages = [Page(f"Goal: {count(state.goal, 'trick')}", (won, *level))]
    if state.suit and state.plays:
        pages.append(Page(aim(state.suit), (_plays(state, state.plays),)))
    if state.last and state.last.plays:
        parts = (Text(state.last.reason), _plays(state, state.last.plays))
        pages.append(Page(took(state, state.last), parts))
    if state.drakor_rolled:
        pages.append(Page("Drakor's last roll", (drakors_roll(state),)))
    for seat, (name, party) in enumerate(seats):
        opponent = state.house.solo and seat == DRAKOR
        if state.full or opponent:
            used = dict(party.used)
            dice = Dice(tuple(Rolled(solid(d), used.get(d), d == party.bid_die) for d in DICE))
            crits = Text(count(CRITS_A_ROUND - party.crits, "CRIT") + " left")
            pages.append(Page(f"{name}'s dice", (dice,) if opponent else (dice, crits)))
    return pages


def _crit(state: Tavern, crit: moves.DieCrit) -> str:
    match crit:
        case moves.Rage(value) | moves.Improvise(value):
            return f"{crit.verb.title()} to {value}"
        case moves.Transmute(die):
            return f"Transmute to d{die}"
        case moves.Entangle(seat, value):
            return f"Entangle {state.house.names[seat]} to {value}"
    return "Defend"


def narrate(step: Step[Tavern]) -> str:
    before, after, names = step.before, step.after, step.before.house.names
    ending = f". {took(after, after.last)}" if after.last and after.tricks > before.tricks else ""
    match step.move:
        case moves.RollOff(rolls):
            return "Roll-off: " + ", ".join(f"{names[seat]} {value}" for seat, value in rolls)
        case moves.Lead(seat):
            return f"{names[seat]} leads round {before.ledger.round}"
        case moves.SetChallenge(challenge):
            return f"Challenge: {str(challenge).title()}"
        case moves.Nil(seat) | moves.Bid(seat):
            return f"{names[seat]} bids {after.parties[seat].bid or 'nil'}"
        case moves.Quest(seat, pay):
            return f"{names[seat]}'s Quest: {LOOT.show(pay)}"
        case moves.Rolled(throw):
            return f"Rolled {throw}"
        case moves.Sneak():
            return f"{names[before.waiting[0]]} Sneaks"
        case moves.Play(card, die, value, crits):
            play = f"{names[before.waiting[0]]}: {str(card).title()} {Throw(die, value)}"
            return ", ".join([play, *(_crit(before, crit) for crit in crits)]) + ending
        case moves.Drakor(suit):
            return f"Drakor: {(suit or Suit.BARD).label} {after.parties[DRAKOR].used[-1]}{ending}"
        case moves.Led(suit):
            return f"{names[PLAYER]} leads {suit.label}"
        case moves.Tally(seat, bards, match):
            return f"{names[seat]}: {count(bards.count, 'Bard')}" + ", a match" * match
        case moves.End():
            return f"Round {before.ledger.round} scored"
    return ending.removeprefix(". ")


def recap(step: Step[Tavern]) -> list[Page]:
    before, after = step.before, step.after
    match step.move:
        case moves.RollOff(rolls):
            rows = Rows(tuple((before.house.names[seat], str(value)) for seat, value in rolls))
            name = before.house.names[after.tied[0]]
            prize = f"{name} leads" if before.lead is None else f"{name} picks"
            return [Page(prize if len(after.tied) == 1 else "A tie: roll again", (rows,))]
        case moves.Rolled(throw):
            return [Page("Rolled", (Big(str(throw)),))]
        case moves.Drakor() if after.last and after.tricks > before.tricks:
            return [_drakor_followed(after, after.last)]
        case moves.End():
            return [(_solo_round if before.house.solo else _table_round)(before, after)]
    return []


def _drakor_followed(state: Tavern, verdict: Verdict) -> Page:
    led = f"You led {str(verdict.suit).title()} {verdict.plays[0].throw}"
    return Page(took(state, verdict), (Text(led), drakors_roll(state), Text(verdict.reason)))


def _solo_round(before: Tavern, after: Tavern) -> Page:
    off, purse = abs(before.need), after.ledger.scores[PLAYER]
    rows = (
        ("Purse with Quests", LOOT.show(before.ledger.scores[PLAYER])),
        (
            f"$5 - {off} x $2" if off else "Spot on",
            LOOT.show(challenge_pay(before, 0), signed=True),
        ),
        ("Purse", LOOT.show(purse)),
    )
    won = f"Won {before.parties[PLAYER].tricks}, goal {before.goal}" + f": off {off}" * bool(off)
    parts: list[Part] = [Text(won), Rows(rows, total=True)]
    if purse < SOLO_WIN and not after.ledger.over:
        parts.append(Text(f"{LOOT.show(SOLO_WIN - purse)} more to win"))
    return Page(f"Round {before.ledger.round} done", tuple(parts))


def _table_round(before: Tavern, after: Tavern) -> Page:
    rows = tuple(
        (name, f"{had}+{party.bards}+{challenge_pay(before, seat)} = {LOOT.show(has)}")
        for seat, (name, party, had, has) in enumerate(
            zip(
                before.house.names,
                before.parties,
                before.ledger.scores,
                after.ledger.scores,
                strict=True,
            )
        )
    )
    tied = after.ledger.round > ROUNDS and not after.ledger.over
    title = "Tied: one more round" if tied else f"Round {before.ledger.round} done"
    return Page(title, (Text(f"Loot + Bards + {str(before.challenge).title()}"), Rows(rows)))


def result(state: Tavern) -> list[Page]:
    """Loot that no line accounts for came from a fixed score or a rejoin."""
    sums = []
    for earned, score in zip(state.earnings, state.ledger.scores, strict=True):
        sums.append((earned, score - earned.quests - earned.bards - earned.challenges, score))
    if state.house.solo:
        earned, other, score = sums[PLAYER]
        lines = [("Quests", earned.quests), ("Solo Challenges", earned.challenges)]
        lines += [("Set by hand", other)] * bool(other) + [("Purse", score)]
        rows = Rows(tuple((label, LOOT.show(amount)) for label, amount in lines), total=True)
        return [Page("Your loot", (rows, Text(f"{LOOT.show(SOLO_WIN)} wins")))]
    table = tuple(
        (
            name,
            f"{e.quests}+{e.bards}+{e.challenges}{f'{other:+}' * bool(other)}={LOOT.show(score)}",
        )
        for name, (e, other, score) in zip(state.house.names, sums, strict=True)
    )
    by_hand = (Text("Last: loot set by hand"),) * any(other for _, other, _ in sums)
    return [Page("Quest+Bard+Challenge", (Rows(table), *by_hand))]
