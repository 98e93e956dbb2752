"""What the solo player is told: the log, each round's story, the panels and the final sums."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Big, Page, Part, Rows, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Card
from companion.games.eldris.components.square import COINS, DOLLAR, LOOT, WAYS, neighbours
from companion.games.eldris.rules.solo import nick
from companion.games.eldris.state.solo import (
    PLAYER,
    RIVALS,
    STAKE,
    Event,
    EventKind,
    Phase,
    SoloState,
)
from companion.games.eldris.views.board import board, tokens
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import dice_part, with_traits

_PHASES = {
    **dict.fromkeys((Phase.SQUARE, Phase.CUTPURSE, Phase.TARGETS, Phase.FOES), "Deal"),
    **dict.fromkeys((Phase.ROLL, Phase.DRAWN, Phase.SLIP), "Slip"),
    **dict.fromkeys((Phase.WAGER, Phase.THEFTS), "Nick"),
}
_EVENTS = {
    EventKind.WAGER_WON: "Wager won",
    EventKind.WAGER_LOST: "Wager lost",
    EventKind.RIVALS_ROB: "Rivals rob",
    EventKind.PLAYER_ROBS: "You rob",
    EventKind.STIFF: "Stiff Competition",
}


def _signed(amount: int) -> str:
    return COINS.show(amount, signed=amount != 0)


def status(state: SoloState) -> str:
    player, rivals = map(COINS.show, state.ledger.scores)
    number, phase = state.ledger.round, _PHASES[state.phase]
    return Phrase(
        f"Round {number}, {phase}: you have {player} and the Rivals {rivals}",
        short=f"R{number} {phase} You {player} v {rivals}",
    )


def panels(state: SoloState, cast: Cast) -> list[Page]:
    pages = [Page("The Square", (board(state, cast),), key="square")] if state.square else []
    if state.follows_cards and state.cutpurse:
        lines = [
            f"Cutpurse: {cast.name(state.cutpurse)}",
            f"Targets: {cast.names(state.targets)}",
            f"Rivals: {cast.names(state.rivals)}",
        ]
        lines += [with_traits("Threats: {}", state.stack.traits)] if state.stack else []
        lines += [cast.line("Threat tokens: {}", *tokens(state), room=99)] if tokens(state) else []
        lines += [f"Wagers: {cast.names(state.wagers)}"] if state.wagers else []
        lines += [f"Top of the deck: {cast.name(state.top)}"] if state.top else []
        lines.append(f"Cards in the deck: {state.deck_size}")
        pages.append(Page("Who is who", tuple(map(Text, lines)), key="roles"))
    if state.full or state.throw.faces:
        dice: list[Part] = [dice_part(state.unspent)] if state.unspent else []
        dice.append(Text(f"Your Sigil is {'active' if state.sigil else 'spent'}."))
        if state.strength:
            dice.append(Text("Strength reaches your diagonals."))
        pages.append(Page("Dice and Sigil", tuple(dice), key="dice"))
    return pages


def narrate(step: Step[SoloState], cast: Cast) -> str:
    name, square = cast.name, step.before.square
    match step.move:
        case moves.Square():
            return "Square laid out"
        case moves.Cutpurse(card) | moves.Constitution(card):
            return f"Cutpurse {name(card)}"
        case moves.Target(card):
            return f"Target {name(card)}"
        case moves.Foes(rival, traits):
            return joined(cast.line("Rival {}, ", rival), with_traits("Threats {}", traits))
        case moves.RollDice(faces):
            return with_traits("Rolled {}", faces)
        case moves.Sigil(faces):
            return with_traits("Sigil: {}", faces)
        case moves.Reroll(dice):
            return with_traits("Rerolling {}", [step.before.throw.faces[die] for die in dice])
        case moves.Look(trait):
            return f"{TRAITS[trait]} chosen"
        case moves.Stand():
            return "No more Wagers"
        case moves.Reset():
            return "Sigil reset"
        case moves.Ability(trait):
            return TRAITS[trait]
        case moves.Dexterity(start, to, then):
            ways = [WAYS[to - start], *([] if then is None else [WAYS[then - to]])]
            return f"Dexterity: {name(square[start])} {', '.join(ways)}"
        case moves.Wisdom(one, other):
            return f"Wisdom: {name(square[one])} with {name(square[other])}"
        case moves.Charisma(card):
            return f"Charisma: {name(card)}"
        case moves.Draw(card):
            return f"Intelligence: {name(card)}"
        case moves.Intelligence(new, old):
            return (
                f"{name(old)} put back" if new == old else f"{name(old)} put back for {name(new)}"
            )
        case moves.Slip(start, to):
            return f"{name(square[start])} slips {WAYS[to - start]}"
        case moves.Wager(card):
            return f"Wager on {name(card)}"
        case moves.Unmask(threats):
            return f"Unmasked {cast.names(threats)}"
        case moves.Wagers(placed, _, won):
            return f"{won} of {placed} Wagers won" if placed else "Unmasked, no Wager"
        case moves.Rob(target, place):
            kind = _EVENTS[step.after.events[-1].kind]
            return f"{kind} {name(target) if target else 'a Target'}: {COINS.show(LOOT[place])}"
        case moves.Gone(targets):
            return f"Targets gone: {cast.names(targets)}"
    return f"Round {step.before.ledger.round} done"


def recap(step: Step[SoloState], cast: Cast) -> list[Page]:
    before, after = step.before, step.after
    match step.move:
        case moves.Foes(rival) if not after.house.cardboard:
            return _round_start(after, rival, cast)
        case moves.Charisma(card) if not after.house.cardboard:
            note = Text("It is no Threat this round, and is the next card drawn.")
            return [Page("On top of the deck", (Big(cast.name(card)), note), key="deck.seen")]
        case moves.Intelligence(new, old) if not after.full and new != old:
            text = f"{cast.name(new)} is now a Target. {cast.name(old)} is not, and is no Threat."
            return [Page("Move the token", (Text(text),), key="target.moved")]
        case moves.Unmask(threats) if before.full:
            return [*_nick_phase(before, threats, after, cast), _round_end(before, after)]
        case moves.Unmask(threats):
            return [Page("Unmasked", tuple(_unmasked(before, threats, cast)), key="nick.unmasked")]
        case moves.End():
            return [_round_end(before, after)]
    return []


def _round_start(state: SoloState, rival: Card, cast: Cast) -> list[Page]:
    assert state.stack
    title, traits = f"Round {state.ledger.round}", with_traits("{}", state.stack.traits)
    if state.full:
        hidden = with_traits(", Threats {}", state.stack.traits)
        hidden = Phrase(hidden, short="".join(f", {t.upper()}?" for t in state.stack.traits))
        return [
            Page(
                joined(cast.line("Foes: {}", rival), hidden),
                (board(state, cast, [rival]),),
                key="round.start",
            )
        ]
    rows = (
        *(("Target", cast.name(card)) for card in state.targets),
        ("New Rival", cast.name(rival)),
    )
    pages = [
        Page(f"{title}: place tokens", (Rows((*rows, ("Threats", traits))),), key="round.start")
    ]
    if marked := tokens(state):
        pages.append(Page("Threat tokens go on", (Text(cast.names(marked)),), key="round.tokens"))
    return pages


def _unmasked(state: SoloState, threats: Sequence[Card], cast: Cast) -> list[Part]:
    lines = [
        f"{cast.name(card)} is caught: {COINS.show(STAKE + nick.WINNINGS)} back. Turn it dark."
        if card in state.wagers
        else f"{cast.name(card)} is a Rival."
        for card in threats
    ]
    if lost := [card for card in state.wagers if card not in threats]:
        lines.append(f"{COINS.show(STAKE * len(lost))} lost on {cast.names(lost)}.")
    return [*map(Text, lines), Text("Clear the other Threats.")]


def _nick_phase(
    before: SoloState, threats: tuple[Card, ...], after: SoloState, cast: Cast
) -> list[Page]:
    """The map at each step, with those who take part in it lit."""
    state = replace(before, stack=None, rivals=before.rivals + threats)
    title: str = cast.line("Unmasked: {}", *threats)
    pages = [Page(title, (board(state, cast, threats),), key="nick.unmasked")]
    state = nick.unmask(before, threats)
    for event in after.events[len(before.events) :]:
        victim = event.card or state.cutpurse
        lit = [victim]
        if event.kind in (EventKind.RIVALS_ROB, EventKind.STIFF):
            lit += [card for card in neighbours(state.square, victim) if card in state.rivals]
        elif event.kind is EventKind.PLAYER_ROBS:
            lit.append(state.cutpurse)
        words, amount = _EVENTS[event.kind], _amount(event)
        title = (
            cast.line(f"{words} {{}} {amount}", event.card) if event.card else f"{words} {amount}"
        )
        pages.append(Page(title, (board(state, cast, lit),), key="nick.event"))
        if event.place:
            state = nick.rob(state, RIVALS, event.card, event.place)
    return pages


def _amount(event: Event) -> str:
    return COINS.show(event.rivals) if event.kind is EventKind.RIVALS_ROB else _signed(event.player)


def _round_end(before: SoloState, after: SoloState) -> Page:
    events = [event for event in after.events if event.round == before.ledger.round]
    rows = []
    for scorer, title in ((PLAYER, "You"), (RIVALS, "Rivals")):
        change = sum(_change(event, scorer) for event in events)
        rows.append(
            (f"{title} {COINS.show(change, signed=True)}", COINS.show(after.ledger.scores[scorer]))
        )
    parts: list[Part] = [Rows(tuple(rows))]
    if paid := sum(event.rivals for event in events if event.kind is EventKind.STIFF):
        parts.append(Text(f"You paid them {COINS.show(paid)}."))
    if not after.full and not after.ledger.over and any(event.place for event in events):
        parts.append(Text("Turn robbed Targets dark."))
    return Page(f"Round {before.ledger.round} done", tuple(parts), key="round.end")


def _change(event: Event, scorer: int) -> int:
    return event.player if scorer == PLAYER else event.rivals


def result(state: SoloState) -> list[Page]:
    return [_sums(state, PLAYER, "Your haul"), _sums(state, RIVALS, "The Rivals' spoils")]


def _sums(state: SoloState, scorer: int, title: str) -> Page:
    labels = {
        EventKind.WAGER_WON: "Wagers",
        EventKind.WAGER_LOST: "Wagers",
        EventKind.STIFF: "Stiff Competition",
    }
    sums = {"Start": DOLLAR} if scorer == PLAYER else {}
    sums["Thefts"] = 0
    for event in state.events:
        if change := _change(event, scorer):
            label = labels.get(event.kind, "Thefts")
            sums[label] = sums.get(label, 0) + change
    total = state.ledger.scores[scorer]
    if other := total - sum(sums.values()):
        sums["Other"] = other
    rows = [(label, _signed(amount)) for label, amount in sums.items()]
    return Page(
        title, (Rows((*rows, ("Total", COINS.show(total))), total=True),), key="result.sums"
    )
