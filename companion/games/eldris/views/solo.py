"""What the solo player is shown: the map, the panels, the log, each round's story and the sums."""

from collections.abc import Collection

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.views import Big, Board, Look, Page, Part, Rows, Text
from companion.games.eldris import moves
from companion.games.eldris.components import COINS, LOOT, TRAITS, WAYS, Card, neighbours, place_of
from companion.games.eldris.rules.solo_nick import STIFF_COMPETITION, pay_theft, unmask_threats
from companion.games.eldris.state import PLAYER, RIVALS, Event, EventKind, SoloPhase, SoloState
from companion.games.eldris.views.cast import Cast, dice_part, with_traits

_PHASES = {
    **dict.fromkeys(
        (SoloPhase.SQUARE, SoloPhase.CUTPURSE, SoloPhase.TARGETS, SoloPhase.FOES), "Deal"
    ),
    **dict.fromkeys((SoloPhase.ROLL, SoloPhase.DRAWN, SoloPhase.SLIP), "Slip"),
    **dict.fromkeys((SoloPhase.WAGER, SoloPhase.THEFTS), "Nick"),
}
_EVENTS = {
    EventKind.WAGER_WON: "Wager won",
    EventKind.WAGER_LOST: "Wager lost",
    EventKind.RIVALS_ROB: "Rivals rob",
    EventKind.PLAYER_ROBS: "You rob",
    EventKind.STIFF: "Stiff Competition",
}


def _threat_tokens(state: SoloState) -> tuple[Card, ...]:
    """The Threat-marked characters, unless the player has chosen to work them out."""
    return state.marked if state.house.threats_listed else ()


def solo_board(state: SoloState, cast: Cast, lit: Collection[Card | None] = ()) -> Board:
    looks: dict[Card | None, Look] = {
        **dict.fromkeys(_threat_tokens(state), Look.SUSPECT),
        **dict.fromkeys((*state.targets, state.drawn), Look.GOAL),
        **dict.fromkeys(state.rivals, Look.FOE),
        state.cutpurse: Look.HERO,
    }
    notes: dict[Card | None, str] = {
        state.top: "Top of deck",
        **{card: COINS.show(LOOT[place_of(state.square.index(card))]) for card in state.targets},
        **dict.fromkeys(state.wagers, "Wagered"),
    }
    return cast.on(state.square).map(looks, state.dark, lit, notes)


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
    pages = [Page("The Square", (solo_board(state, cast),), key="square")] if state.square else []
    if state.follows_cards and state.cutpurse:
        lines = [
            f"Cutpurse: {cast.name(state.cutpurse)}",
            f"Targets: {cast.names(state.targets)}",
            f"Rivals: {cast.names(state.rivals)}",
        ]
        lines += [with_traits("Threats: {}", state.stack.traits)] if state.stack else []
        lines += (
            [cast.line("Threat tokens: {}", *_threat_tokens(state), room=99)]
            if _threat_tokens(state)
            else []
        )
        lines += [f"Wagers: {cast.names(state.wagers)}"] if state.wagers else []
        lines += [f"Top of the deck: {cast.name(state.top)}"] if state.top else []
        lines.append(f"Cards in the deck: {state.deck_size}")
        pages.append(Page("Who is who", tuple(map(Text, lines)), key="roles"))
    if state.full or state.throw.faces:
        dice: list[Part] = [dice_part(state.unspent)] if state.unspent else []
        sigil = f"Your Sigil is {'active' if state.sigil else 'spent'}."
        dice.append(Text(sigil if state.house.sigil else "This game has no Sigil."))
        if state.strength:
            dice.append(Text("Strength reaches your diagonals."))
        pages.append(Page("Dice and Sigil", tuple(dice), key="dice"))
    return pages


def narrate(step: Step[SoloState], cast: Cast) -> str:
    name, square = cast.name, step.before.square
    match step.move:
        case moves.Square():
            return "Square laid out"
        case moves.Unnamed(cards):
            return f"{len(cards)} cards entered by Trait"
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
        case moves.Peek(trait):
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
            loot = COINS.show(LOOT[place])
            full = f"{kind} {name(target) if target else 'a Target'}: {loot}"
            return Phrase(full, short=f"{kind} {loot}")
        case moves.Gone(targets):
            return cast.line(Phrase("Targets gone: {}", short="{} gone"), *targets)
        case moves.End(stiff=True):
            return f"Stiff Competition, and round {step.before.ledger.round} done"
    return f"Round {step.before.ledger.round} done"


def recap(step: Step[SoloState], cast: Cast) -> list[Page]:
    """A guided game has none: each of its questions says what has just happened."""
    before, after = step.before, step.after
    if not before.full:
        return []
    match step.move:
        case moves.Foes(rival, traits) if not after.house.cardboard:
            hidden = with_traits(Phrase(". The Threats are {}", short=", {}"), traits)
            title = joined(cast.line(Phrase("New Rival: {}", short="Foes: {}"), rival), hidden)
            return [Page(title, (solo_board(after, cast, [rival]),), key="round.start")]
        case moves.Charisma(card) if not after.house.cardboard:
            note = Text("It is drawn next, and is no Threat: take any token off it.")
            return [Page("On top of the deck", (Big(cast.name(card)), note), key="deck.seen")]
        case moves.Unmask(threats):
            return [*_nick_phase(before, threats, after, cast), _round_end(before, after)]
    return []


def _nick_phase(
    before: SoloState, threats: tuple[Card, ...], after: SoloState, cast: Cast
) -> list[Page]:
    """The map at each step, with those who take part in it lit."""
    state = evolve(before, stack=None, rivals=before.rivals + threats)
    title: str = cast.line("Unmasked: {}", *threats)
    pages = [Page(title, (solo_board(state, cast, threats),), key="nick.unmasked")]
    state = unmask_threats(before, threats)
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
        pages.append(Page(title, (solo_board(state, cast, lit),), key="nick.event"))
        if event.place:
            state = pay_theft(state, RIVALS, event.card, event.place)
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
    if any(event.kind is EventKind.STIFF and event.rivals < STIFF_COMPETITION for event in events):
        parts.append(Text("A haul stops at $0."))
    heading = f"Round {before.ledger.round}"  # The status has the hauls from before these sums.
    return Page(f"{heading} done", tuple(parts), key="round.end", heading=heading)


def _change(event: Event, scorer: int) -> int:
    return event.player if scorer == PLAYER else event.rivals


def result(state: SoloState) -> list[Page]:
    labels = {EventKind.WAGER_WON: "Wagers", EventKind.WAGER_LOST: "Wagers"}
    labels[EventKind.STIFF] = Phrase("Stiff Competition", short="Stiff Comp.")
    sums = {"Start": list(state.house.purses), "Thefts": [0, 0]}
    for event in state.events:
        both = sums.setdefault(labels.get(event.kind, "Thefts"), [0, 0])
        both[PLAYER] += event.player
        both[RIVALS] += event.rivals
    totals = state.ledger.scores
    other = [total - sum(both[at] for both in sums.values()) for at, total in enumerate(totals)]
    if any(other):
        sums["Other"] = other
    rows = [(label, _columns(*map(_signed, both))) for label, both in sums.items()]
    rows.append(("Total", _columns(*map(COINS.show, totals))))
    title = Phrase("Your haul and the Rivals' spoils", short=f"{'You':>17} Rivals")
    pages = [Page(title, (Rows(tuple(rows), total=True),), key="result.sums")]
    if state.full and state.ledger.round > 1:
        where = Text("It is in the menu, and sets each round beside the best play.")
        pages.append(Page("A Review is waiting", (where,), key="result.review"))
    return pages


def _columns(yours: str, theirs: str) -> Phrase:
    return Phrase(f"you {yours}, Rivals {theirs}", short=f"{yours} {theirs:>6}")
