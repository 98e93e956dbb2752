"""What a table of two to six is told. Only the player who took an ability sees which it was."""

from collections.abc import Sequence

from companion.engine.ledger import Track
from companion.engine.rules import Step
from companion.engine.views import Page, Part, Rows, Text, Viewer
from companion.games.eldris import abilities
from companion.games.eldris.abilities import spelled
from companion.games.eldris.cards import TRAITS
from companion.games.eldris.group.rules import GUILD_REWARD, SHADOWS_FROM, Race
from companion.games.eldris.moves import Ability, Reset, Reveal, RollDice, Sigil, Steal
from companion.games.eldris.square import COINS, LOOT


def checklist(players: int) -> list[str]:
    if players >= SHADOWS_FROM:
        deal = ["Turn up 3 Townsfolk as Targets.", "Deal 2 each: a Cutpurse and a Shadow."]
    else:
        deal = ["Deal 3 Townsfolk each: a Cutpurse and 2 Targets."]
    return ["Deal the Characters face up, 6 by 4.", *deal, "Take a Sigil each."]


def status(state: Race, players: Sequence[str]) -> str:
    ledger = state.ledger
    if ledger.track is Track.GUIDE and not state.throw.faces:
        return f"R{ledger.round} Slip, then Nick"  # Passes are not entered, so no turn is named.
    return f"R{ledger.round} {players[ledger.turn]} has {COINS.show(ledger.scores[ledger.turn])}"


def hauls(state: Race, players: Sequence[str]) -> list[Part]:
    if not any(scores := state.ledger.scores):
        return [Text("First to $8 wins. A pass needs no press.")]
    return [Text(" ".join(f"{players[s]} {COINS.show(scores[s])}" for s in state.standing))]


def latest(state: Race, players: Sequence[str]) -> list[Part]:
    """The haul that the last turn changed."""
    match state.latest:
        case (seat, Steal() | Reveal(_, "correct")):
            return [Text(f"{players[seat]} now has {COINS.show(state.ledger.scores[seat])}")]
    return []


def panels(state: Race, players: Sequence[str]) -> list[Page]:
    rows = []
    for seat, thief in enumerate(state.thieves):
        notes = ["Shadow"] * (state.shadows and thief.revealed == 1)
        if state.ledger.track is Track.FULL or not thief.sigil:
            notes.append("Sigil" if thief.sigil else "spent")
        rows.append(
            (players[seat], (", ".join(notes) or "in") if seat in state.standing else "out")
        )
    deck = Text(f"Cards in the deck: {state.deck_size}")
    pages = [Page("Thieves", (Rows(tuple(rows)), deck))]
    if state.throw.faces:
        pages.append(Page("Slip Dice", (abilities.drawn(state.throw.faces),)))
    return pages


def narrate(step: Step[Race], players: Sequence[str], viewer: Viewer) -> str:
    by = getattr(step.move, "by", None)
    seat = by.seat if by else step.before.ledger.turn
    name = players[seat]
    match step.move:
        case RollDice(faces):
            return f"{name} rolls {spelled(faces)}"
        case Sigil(faces):
            return f"{name}'s Sigil: {spelled(faces)}"
        case Reset():
            return f"{name} resets the Sigil"
        case Ability(trait):
            return (
                f"{name} takes {TRAITS[trait]}" if viewer == seat else f"{name} may use an ability"
            )
        case Steal(place):
            return f"{name} steals {COINS.show(LOOT[place])}"
        case Reveal(accused, "correct"):
            return f"{name} Reveals {players[accused]}"
        case Reveal(accused):
            return f"{name} is wrong about {players[accused]}"
    return f"{name} passes"


def recap(step: Step[Race], players: Sequence[str]) -> list[Page]:
    before, after, pages = step.before, step.after, []
    if isinstance(step.move, Reveal) and after.latest:
        pages.append(_revealed(step, step.move, after.latest[0], players))
    if before.deck_size and not after.deck_size and not after.ledger.over:
        text = (
            "No new Targets or Cutpurses. If play stalls, end it from the menu: the richest wins."
        )
        pages.append(Page("The deck is empty", (Text(text),)))
    return pages


def _revealed(step: Step[Race], move: Reveal, seat: int, players: Sequence[str]) -> Page:
    name, accused, after = players[seat], players[move.seat], step.after
    if move.verdict == "wrong":
        return Page("Wrong", (Text(f"{name} shows everyone their own Cutpurse. Nobody pays."),))
    paid = step.before.ledger.scores[move.seat] - after.ledger.scores[move.seat]
    if move.seat not in after.standing:
        then = "is eliminated."
    elif after.shadows:
        then = "plays on as their Shadow."
    else:
        then = "makes a Target their Cutpurse, and draws a new Target."
    forfeit = COINS.show(paid)
    rows = (
        (f"{name} +{COINS.show(GUILD_REWARD)}" + f" +{forfeit}" * bool(paid), _haul(after, seat)),
        (f"{accused} " + (f"-{forfeit}" if paid else "can't pay"), _haul(after, move.seat)),
    )
    return Page("Revealed", (Rows(rows), Text(f"Turn that card dark. {accused} {then}")))


def _haul(state: Race, seat: int) -> str:
    return COINS.show(state.ledger.scores[seat])


def result(state: Race, players: Sequence[str]) -> list[Page]:
    pages = []
    for seat in sorted(range(len(players)), key=lambda seat: state.ledger.scores[seat]):
        thief = state.thieves[seat]
        other = state.ledger.scores[seat] - thief.loot - thief.rewards + thief.forfeits
        sums = [(f"Steals: {thief.steals}", thief.loot)]
        sums += [(f"Reveals: {thief.reveals}", thief.rewards)] * bool(thief.reveals)
        sums += [(f"Was Revealed: {thief.revealed}", -thief.forfeits)] * bool(thief.revealed)
        sums += [("Other", other)] * bool(other)
        rows = [(label, COINS.show(amount, signed=amount != 0)) for label, amount in sums]
        title = players[seat] + ", eliminated" * (seat not in state.standing)
        pages.append(Page(title, (Rows((*rows, ("Total", _haul(state, seat))), total=True),)))
    return pages
