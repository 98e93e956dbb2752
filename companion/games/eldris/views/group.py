"""What a table of two to six is told."""

from collections.abc import Sequence

from companion.engine.ledger import Track
from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Page, Part, Rows, Text
from companion.games.eldris.components import COINS, LOOT, TRAITS
from companion.games.eldris.moves import Ability, Reroll, Reset, Reveal, RollDice, Sigil, Steal
from companion.games.eldris.rules.group import GUILD_REWARD
from companion.games.eldris.state import GroupState, RaceState
from companion.games.eldris.views.cast import dice_part, with_traits


def status(state: GroupState, players: Sequence[str]) -> str:
    ledger = state.ledger
    words = "Slip, then Nick"
    if state.knows_turn:
        words = f"{players[ledger.turn]} has {_haul(state, ledger.turn)}"
    return Phrase(f"Round {ledger.round}: {words}", short=f"R{ledger.round} {words}")


def hauls(state: GroupState, players: Sequence[str]) -> list[Part]:
    if not any(scores := state.ledger.scores):
        return [Text("First to $8 wins. A pass needs no press.")]
    each = [f"{players[seat]} {COINS.show(scores[seat])}" for seat in state.standing]
    return [Text(Phrase(", ".join(each), short=" ".join(each)))]


def latest(state: GroupState, players: Sequence[str]) -> list[Part]:
    """The haul that the last turn changed."""
    match state.latest:
        case (seat, Steal() | Reveal(_, "correct")):
            return [Text(f"{players[seat]} now has {COINS.show(state.ledger.scores[seat])}")]
    return []


def panels(state: GroupState, players: Sequence[str]) -> list[Page]:
    rows = []
    for seat, thief in enumerate(state.thieves):
        notes = ["Shadow"] if state.shadows and thief.revealed == 1 else []
        if state.ledger.track is Track.FULL or not thief.sigil:
            notes.append("Sigil" if thief.sigil else "spent")
        rows.append(
            (players[seat], (", ".join(notes) or "in") if seat in state.standing else "out")
        )
    deck = Text(f"Cards in the deck: {state.deck_size}")
    pages = [Page("Thieves", (Rows(tuple(rows)), deck), key="thieves")]
    if state.throw.faces:
        pages.append(Page("Slip Dice", (dice_part(state.throw.faces),), key="dice"))
    return pages


def narrate(step: Step[GroupState], players: Sequence[str]) -> str:
    by = getattr(step.move, "by", None)
    seat = by.seat if by else step.before.ledger.turn
    name = players[seat]
    match step.move:
        case RollDice(faces):
            return joined(name, with_traits(" rolls {}", faces))
        case Reroll():
            return f"{name} spends the Sigil"
        case Sigil(faces):
            return joined(name, with_traits("'s Sigil: {}", faces))
        case Reset():
            return f"{name} resets the Sigil"
        case Ability(trait) if trait == HIDDEN:
            return f"{name} may use an ability"
        case Ability(trait):
            return f"{name} takes {TRAITS[trait]}"
        case Steal(place):
            return f"{name} steals {COINS.show(LOOT[place])}"
        case Reveal(accused, "correct"):
            return f"{name} Reveals {players[accused]}"
        case Reveal(accused):
            return f"{name} is wrong about {players[accused]}"
    return f"{name} passes"


def recap(step: Step[GroupState], players: Sequence[str]) -> list[Page]:
    before, after, pages = step.before, step.after, []
    if isinstance(step.move, Reveal) and after.latest:
        pages.append(_revealed(step, step.move, after.latest[0], players))
    if before.deck_size and not after.deck_size and not after.ledger.over:
        text = (
            "No new Targets or Cutpurses. If play stalls, end it from the menu: the richest wins."
        )
        pages.append(Page("The deck is empty", (Text(text),), key="deck.empty"))
    return pages


def _revealed(step: Step[GroupState], move: Reveal, seat: int, players: Sequence[str]) -> Page:
    name, accused, after = players[seat], players[move.seat], step.after
    if move.verdict == "wrong":
        return Page(
            "Wrong",
            (Text(f"{name} shows everyone their own Cutpurse. Nobody pays."),),
            key="reveal.wrong",
        )
    paid = step.before.ledger.scores[move.seat] - after.ledger.scores[move.seat]
    if move.seat not in after.standing:
        then = "is eliminated."
    elif after.shadows:
        then = "plays on as their Shadow."
    else:
        then = "makes a Target their Cutpurse, and draws a new Target."
    forfeit = COINS.show(paid)
    reward = f"{name} +{COINS.show(GUILD_REWARD)}"
    rows = (
        (f"{reward} +{forfeit}" if paid else reward, _haul(after, seat)),
        (f"{accused} " + (f"-{forfeit}" if paid else "can't pay"), _haul(after, move.seat)),
    )
    return Page(
        "Revealed",
        (Rows(rows), Text(f"Turn that card dark. {accused} {then}")),
        key="reveal.correct",
    )


def _haul(state: RaceState, seat: int) -> str:
    return COINS.show(state.ledger.scores[seat])


def result(state: RaceState, players: Sequence[str]) -> list[Page]:
    pages = []
    for seat in sorted(range(len(players)), key=lambda seat: state.ledger.scores[seat]):
        thief = state.thieves[seat]
        other = state.ledger.scores[seat] - thief.loot - thief.rewards + thief.forfeits
        sums = [(f"Steals: {thief.steals}", thief.loot)]
        if thief.reveals:
            sums.append((f"Reveals: {thief.reveals}", thief.rewards))
        if thief.revealed:
            sums.append((f"Was Revealed: {thief.revealed}", -thief.forfeits))
        if other:
            sums.append(("Other", other))
        rows = [(label, COINS.show(amount, signed=amount != 0)) for label, amount in sums]
        title = players[seat] if seat in state.standing else f"{players[seat]}, eliminated"
        pages.append(
            Page(
                title,
                (Rows((*rows, ("Total", _haul(state, seat))), total=True),),
                key="result.sums",
            )
        )
    return pages
