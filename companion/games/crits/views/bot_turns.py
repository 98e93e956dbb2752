"""What the bots have done, in words.

A guided table with one bot reads it on the next question, which keeps a trick at two presses.
Anywhere else there is no room for that, and what needs attention gets a page.
"""

from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Big, Page, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import BARD, LOOT, Challenge, Goal, Suit, Throw
from companion.games.crits.rules import guided, turns
from companion.games.crits.rules.rounds import contenders
from companion.games.crits.state import CritsState
from companion.games.crits.views import table

GOALS = {
    Goal.D4: "with the d4",
    Goal.D8: "with the d8",
    Goal.D20: "with the d20",
    Goal.FIRST: "first of all",
    Goal.FOURTH: "in trick 4",
    Goal.LAST: "in trick 6",
    Goal.BARD: "with a Bard",
    Goal.EVEN: "with an even value",
    Goal.LOW: "with a 1 or 2",
    Goal.HIGH: "with 7 or more",
}
"""Each follows the word "win"."""


def _on_the_question(state: CritsState) -> bool:
    return not state.full and len(state.options.bots) == 1


def crit(state: CritsState, used: moves.DieCrit) -> str:
    match used:
        case moves.Rage(value) | moves.Improvise(value):
            return f"{used.verb.title()} to {value}"
        case moves.Transmute(die):
            return f"Transmute to d{die}"
        case moves.Entangle(seat, None):
            return f"Entangle: {state.options.names[seat]} rerolls"
        case moves.Entangle(seat, value):
            name = state.options.names[seat]
            return f"Entangle: {name}'s die turns to {value}"
    return "Defend"


def notes(state: CritsState, play: moves.Play) -> list[str]:
    return ["rerolled"] * play.rerolled + [crit(state, used) for used in play.crits]


def laid_down(step: Step[CritsState]) -> tuple[CritsState, moves.Play] | None:
    """If this step ends a bot's turn: the table as that turn left it, and its whole play."""
    before, move = step.before, step.move
    if isinstance(move, moves.Done | moves.Play) and before.waiting[0] in before.options.bots:
        if isinstance(move, moves.Play):
            return turns.midplay(before, move), move
        if before.turn and before.turn.play:
            return before, before.turn.play
    return None


def _play(state: CritsState, play: moves.Play) -> list[Part]:
    """The latest card of the trick, and how its die came to show what it does."""
    assert state.suit
    seat, card, throw, _ = state.plays[-1]
    name, counts = state.options.names[seat], card in (state.suit, BARD)
    leads = len(state.plays) == 1 and state.told.led_by is None
    verb = "leads" if leads else "follows" if counts else "is off suit"
    with_bard = " with a Bard" if card is BARD else ""
    how = joined(f"{name} {verb}{with_bard}", *notes(state, play), between=", ")
    # The OLED has one row for this, and the die's value is already above it.
    brief = ["A Bard"] * (card is BARD) + ["Off suit"] * (not counts)
    brief += [_crit_in_brief(state, used) for used in play.crits]
    how = Phrase(how, short=", ".join(brief) or f"{name} {verb}")
    return [Big(table.card_and_die(state.suit if counts else card, throw)), Text(how)]


def _crit_in_brief(state: CritsState, used: moves.DieCrit) -> str:
    if not isinstance(used, moves.Entangle):
        return used.verb.title()
    name = state.options.names[used.seat]
    return f"{name} rerolls!" if used.value is None else f"Entangle {name} to {used.value}"


def so_far(state: CritsState) -> list[Part]:
    """For a guided trick: the bots' plays, and what it takes to win."""
    assert state.suit
    if not _on_the_question(state):
        return [Text(table.aim(state.suit)), table.plays(state, state.plays)]
    seat, _, throw, defends = state.plays[-1]
    play = next(move for _, move in state.told.news if isinstance(move, moves.Play))
    beat = table.aim(state.suit)
    if seat in guided.may_win(state) and (state.suit is not Suit.PALADIN or guided.lead_die(state)):
        beat = _to_beat(state, state.suit, throw, defends)
    earlier = news(state)
    crowded = earlier and (play.crits or len(state.seats) > 2)
    return [*earlier, *_play(state, play), *([] if crowded else [Text(beat)])]


def _to_beat(state: CritsState, suit: Suit, throw: Throw, defends: bool) -> Phrase:
    """The bot takes a dead heat from those who played before it, and loses one to the others."""
    early, late = (
        table.what_beats(suit, throw, leading=leading, defended=defends)
        for leading in (True, False)
    )
    if not state.waiting:
        return early
    if early == late or set(state.options.people) <= set(state.waiting):
        return late
    later = " and ".join(state.options.names[seat] for seat in state.waiting)
    return table.with_dead_heat(early, suit, throw, later)


def news(state: CritsState) -> list[Part]:
    """The one bot's goals, bid and Sneak since the last trick, on a line."""
    if not _on_the_question(state):
        return []
    (seat,), told = state.options.bots, [move for _, move in state.told.news]
    items = [
        _deed(state, seat, move) for move in told if not isinstance(move, moves.Play | moves.Quest)
    ]
    if met := [move for move in told if isinstance(move, moves.Quest)]:
        full = ", and ".join(_deed(state, seat, move) for move in met)
        pay = LOOT.show(sum(move.pay for move in met))
        items.insert(0, Phrase(full, short=f"+{pay} goal"))
    return (
        [Text(joined(f"{state.options.names[seat]} ", joined(*items, between=", ")))]
        if items
        else []
    )


def _deed(state: CritsState, seat: int, move: Move) -> str:
    if isinstance(move, moves.Quest):
        goal = f"its goal to win {GOALS[move.goal]}" if move.goal else "a Quest"
        return f"takes {LOOT.show(move.pay)} for {goal}"
    if isinstance(move, moves.Sneak):
        return Phrase("Sneaks, and will play last", short="Sneaks")
    return f"bids {state.seats[seat].bid or 'nil'}"


def dealing(state: CritsState) -> list[Part]:
    """What has to happen to the cardboard before a round's first trick."""
    assert state.lead is not None
    names, bots = state.options.names, state.options.bots
    leader, dealer = names[state.lead], names[state.lead - 1]
    roll = Phrase(f"{leader} leads. Everyone rolls six dice", short=f"{leader} leads. All roll")
    deal = Phrase(f"{dealer} deals 8 Mercenaries each", short=f"{dealer} deals 8 each")
    draft: str = "Draft Quests to the " + ("left" if state.ledger.round % 2 else "right")
    if bots:
        deal = Phrase(
            "Deal 8 Mercenaries each. A bot's stay face down", "Deal 8 each, bots' unseen"
        )
        draft = Phrase(f"{draft}. At each pass, discard one unseen for each bot", short=draft)
    return [Text(roll), Text(deal), Text("Turn up 6 Quests" if len(names) == 2 else draft)]


def pages(step: Step[CritsState]) -> list[Page]:
    before, after, move = step.before, step.after, step.move
    names, bots = before.options.names, before.options.bots
    if isinstance(move, moves.SetChallenge) and isinstance(move.challenge, Challenge):
        picker, *tied = contenders(before)
        if tied or picker not in bots or before.ledger.round == 1:
            return []
        parts = (Text(help.CHALLENGE_LINES[move.challenge]), *dealing(before))
        return [Page(f"{names[picker]} picks {move.challenge.title()}", parts, key="bot.challenge")]
    if _on_the_question(before):
        return []
    if turn := laid_down(step):
        return [_turn_page(*turn, after)] if before.full or turn[1].crits else []
    if isinstance(move, moves.Sneak | moves.Quest | moves.Bid | moves.Nil):
        seat = before.waiting[0] if isinstance(move, moves.Sneak) else move.seat
        if seat in bots:
            deed = Text(joined(f"{names[seat]} ", _deed(after, seat, move)))
            return [Page(Phrase(names[seat], spoken=""), (deed,), key=f"bot.{move.verb}")]
    return []


def _turn_page(laid: CritsState, play: moves.Play, after: CritsState) -> Page:
    """With the verdict on the trick that it ends, or on the one that gave it the lead."""
    parts, title = _play(laid, play), f"{laid.options.names[laid.waiting[0]]}'s turn"
    if after.last and after.tricks > laid.tricks:
        parts += [Text(table.took(after, after.last)), Text(table.reason(after.last))]
    elif laid.last and laid.last.reason and len(laid.plays) == 1:
        title = table.took(laid, laid.last)
        parts.insert(0, Text(table.reason(laid.last)))
    return Page(title, tuple(parts), key="bot.turn")
