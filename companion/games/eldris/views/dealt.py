"""What one viewer is shown of a dealt game: the Square, the hands, the log and each turn."""

from collections.abc import Collection, Sequence

from companion.engine.frozen import evolve
from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Board, Look, Page, Part, Rows, Text, Viewer
from companion.games.eldris import moves
from companion.games.eldris.components import COINS, LOOT, TRAITS, WAYS, Card, place_of
from companion.games.eldris.rules.dealt_secrets import public_suspects
from companion.games.eldris.rules.group import GUILD_REWARD
from companion.games.eldris.state import DealtState, Turn
from companion.games.eldris.views.cast import Cast, dice_part, with_traits

FEW = 8
"""The most suspects that a theft can leave. More mean that nothing much is known."""
_LEGEND = {Look.HERO: "Your Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Suspect"}

_DOUBLES = {
    moves.Reset(): Phrase("Resets the Sigil.", short="Sigil reset."),
    moves.Ability("con"): Phrase(
        "Constitution: may have a new Cutpurse.", short="May be someone new."
    ),
    moves.Ability("int"): Phrase(
        "Intelligence: may have swapped a Target.", short="Draws, puts back."
    ),
    moves.Ability("cha"): Phrase("Charisma: peeks at the deck.", short="Peeks at the deck."),
}


def dealt_board(
    state: DealtState,
    cast: Cast,
    players: Sequence[str],
    viewer: Viewer = None,
    lit: Collection[Card] = (),
    suspects_of: int | None = None,
) -> Board:
    """Unless some cards are `lit`, it picks out those that the others have just moved."""
    looks: dict[Card | None, Look] = {}
    movers = _movers(state, viewer) if not state.slips else {}
    notes: dict[Card | None, str] = {card: f"{players[s]} moved" for card, s in movers.items()}
    if suspects_of is not None and len(few := public_suspects(state)[suspects_of]) <= FEW:
        looks |= dict.fromkeys(few, Look.SUSPECT)
    for card in state.display if viewer is None else state.targets(viewer):
        looks[card], notes[card] = Look.GOAL, COINS.show(LOOT[place_of(state.square.index(card))])
    if viewer is not None:
        hand = state.hands[viewer]
        looks[hand.cutpurse] = Look.HERO
        if state.shadows and hand.cutpurse:
            notes |= dict.fromkeys(hand.others, "Shadow")
    notes[state.top] = "Top of deck"
    drawn = cast.on(state.square).map(looks, state.dark, lit or movers, notes)
    return evolve(drawn, legend=_LEGEND)


def _movers(state: DealtState, viewer: Viewer) -> dict[Card, int]:
    """Who moved each card since this viewer's last turn. For the table, in the last turn."""
    movers: dict[Card, int] = {}
    for turn in reversed(state.turns[-1 if viewer is None else -len(state.hands) :]):
        if turn.seat == viewer:
            break
        movers = dict.fromkeys(turn.moved, turn.seat) | movers
    return movers


def status(state: DealtState, players: Sequence[str]) -> str:
    """The OLED sets the player's haul against the richest other's."""
    ledger, seat = state.ledger, state.seat
    haul = COINS.show(ledger.scores[seat])
    best = COINS.show(max(score for other, score in enumerate(ledger.scores) if other != seat))
    return Phrase(
        f"Round {ledger.round}: {players[seat]}'s turn",
        short=f"R{ledger.round} {players[seat]} {haul} v {best}",
    )


def hand(state: DealtState, cast: Cast, seat: int) -> Page | None:
    own, cast = state.hands[seat], cast.on(state.square)
    if not own.cards:
        return None
    rows = [("Cutpurse", cast.name(own.cutpurse))] if own.cutpurse else []
    role = "Card" if not own.cutpurse else "Shadow" if state.shadows else "Target"
    rows += [(role, cast.name(card)) for card in own.others]
    if state.top and state.top != HIDDEN:
        rows.append((Phrase("Top of the deck", short="Deck"), cast.name(state.top)))
    return Page("Your cards", (Rows(tuple(rows)),), key="hand")


def panels(state: DealtState, cast: Cast, players: Sequence[str], viewer: Viewer) -> list[Page]:
    pages = []
    if state.square:
        pages.append(Page("The Square", (dealt_board(state, cast, players, viewer),), key="square"))
    if viewer is not None and (own := hand(state, cast, viewer)):
        pages.append(own)
    if state.throw.faces:
        pages.append(Page("Slip Dice", (dice_part(state.throw.faces),), key="dice"))
    rows = tuple((name, _standing(state, seat)) for seat, name in enumerate(players))
    deck = Text(f"Cards in the deck: {state.deck_size}")
    return [*pages, Page("Thieves", (Rows(rows), deck), key="thieves")]


def _standing(state: DealtState, seat: int) -> str:
    if seat not in state.standing:
        return "out"
    thief = state.thieves[seat]
    sigil = "Sigil" if thief.sigil else Phrase("Sigil spent", short="spent")
    return joined("Shadow, ", sigil) if state.shadows and thief.revealed else sigil


def deductions(state: DealtState, cast: Cast, players: Sequence[str]) -> list[Page]:
    """A page for each thief who has been narrowed down, and one for all the others."""
    pages, unknown, cast = [], [], cast.on(state.square)
    for seat, cards in public_suspects(state).items():
        if len(cards) > FEW:
            unknown.append(players[seat])
            continue
        title = f"{players[seat]} is" + (f" one of {len(cards)}" if len(cards) > 1 else "")
        names = Text(cast.line("{}", *filter(cards.__contains__, state.square), room=50))
        parts: tuple[Part, ...] = (names, dealt_board(state, cast, players, None, cards, seat))
        pages.append(Page(title, parts, key="suspects"))
    if unknown or not pages:
        text = f"{', '.join(unknown) or 'Any thief'} could still be almost anyone."
        pages.append(Page("No clues yet", (Text(text),), key="suspects.none"))
    return pages


def unmasked(state: DealtState, cast: Cast, players: Sequence[str]) -> Page:
    def cutpurse(seat: int) -> str:
        if card := state.hands[seat].cutpurse:
            return cast.on(state.square).name(card)
        return "Revealed" if state.thieves[seat].revealed else "not chosen"

    rows = tuple((name, cutpurse(seat)) for seat, name in enumerate(players))
    more = Text(Phrase("The menu has a review of every secret.", short="The menu has a review."))
    return Page("The Cutpurses were", (Rows(rows), more), key="result.cutpurses")


# The log, and the pages that tell the table what it did not see.


def narrate(step: Step[DealtState], cast: Cast, players: Sequence[str]) -> str:
    before, after = step.before, step.after
    who, square, cast = players[before.seat], before.square, cast.on(before.square)

    def told(words: str, *cards: Card) -> str:
        """With the cards, for a viewer who may know them."""
        return words if HIDDEN in cards else joined(words, ": ", cast.names(cards))

    match step.move:
        case moves.Square():
            return "The Square is dealt"
        case moves.Deal(seat, cards):
            return told(f"{players[seat]} is dealt a hand", *cards)
        case moves.Cutpurse(card):
            return told(f"{who} picks a Cutpurse", card)
        case moves.Target(card):
            return told("A new Target" if before.shadows else f"{who} draws a Target", card)
        case moves.RollDice(faces):
            return joined(who, with_traits(" rolls {}", faces))
        case moves.Reroll():
            return f"{who} spends the Sigil"
        case moves.Sigil(faces):
            return joined(who, with_traits(" rerolls to {}", faces))
        case moves.Reset():
            return f"{who} resets the Sigil"
        case moves.Ability(trait) | moves.Peek(trait):
            return f"{who} takes {TRAITS[trait]}"
        case moves.Constitution(card):
            return told(f"{who} picks a Cutpurse afresh", card)
        case moves.Charisma(card):
            return told(f"{who} peeks at the deck", card)
        case moves.Draw(card):
            return told(f"{who} draws a card", card)
        case moves.Intelligence(_, old):
            return told(f"{who} puts a card back", old)
        case moves.Dexterity(start, to, then):
            ways = WAYS[to - start] + ("" if then is None else f", then {WAYS[then - to]}")
            return joined(f"{who} moves ", cast.name(square[start]), f" {ways}")
        case moves.Wisdom(one, other):
            return told(f"{who} swaps", square[one], square[other])
        case moves.Slip(start, to):
            return joined(f"{who} slips ", cast.name(square[start]), f" {WAYS[to - start]}")
        case moves.StealFrom(card):
            loot = after.ledger.scores[before.seat] - before.ledger.scores[before.seat]
            return joined(f"{who} steals {COINS.show(loot)} from ", cast.name(card))
        case moves.Accuse(seat, card) if shown := after.turns[-1].shown:
            wrong = told(f"{who} is wrong about {players[seat]}", card)
            return joined(wrong, f". {who} is ", cast.name(shown))
        case moves.Accuse(seat, card):
            return told(f"{who} Reveals {players[seat]}", card)
    return f"{who} passes"


def ends_turn(step: Step[DealtState]) -> bool:
    return len(step.after.turns) > len(step.before.turns)


def recap(step: Step[DealtState], cast: Cast, setup: Setup) -> list[Page]:
    before, after, players = step.before, step.after, setup.players
    if isinstance(step.move, moves.Square):
        title = Phrase("Lay out this Square, or play on a screen", short="Lay out this Square")
        return [Page(title, (dealt_board(after, cast, players),), key="dealt.square")]
    if isinstance(step.move, moves.Target) and before.deck and not after.deck:
        text = "No new Targets. If play stalls, end it from the menu: the richest wins."
        return [Page("The deck is empty", (Text(text),), key="deck.empty")]
    if not ends_turn(step):
        return []
    ending = _nick_in_words(before, after, cast, players)
    if before.seat in setup.bots or len(setup.people) > 1:
        turn = after.turns[-1]
        lines = _slips_in_words(turn, cast), joined(*ending, between=" "), _dice_in_words(turn)
        return [Page(f"{players[turn.seat]}'s turn", tuple(map(Text, lines)), key="dealt.turn")]
    # A lone person has made the turn, and needs only the referee's verdict.
    verdict = tuple(map(Text, ending[1:])) if isinstance(step.move, moves.Accuse) else ()
    return [Page("Your Reveal", verdict, key="dealt.verdict")] if verdict else []


# A whole turn in words, as things to do to the cardboard.


def _slips_in_words(turn: Turn, cast: Cast) -> Phrase:
    """As in "Monk left, Thug up then right." """
    swaps, said, last = turn.swaps(), [], None
    if isinstance(turn.doubles, moves.Wisdom):
        square, one, other = swaps.pop(0)
        name = cast.on(square).name
        said.append(joined("Swap ", name(square[one]), " and ", name(square[other])))
    for square, start, to in swaps:
        if square[start] == last:
            said[-1] = joined(said[-1], f" then {WAYS[to - start]}")
        else:
            said.append(joined(cast.on(square).name(square[start]), f" {WAYS[to - start]}"))
        last = square[start]
    return joined(joined(*said, between=", "), ".")


def _dice_in_words(turn: Turn) -> Phrase:
    """What else was done with the dice. The OLED has no room for their faces."""
    said = [Phrase("Spends the Sigil.", short="Sigil spent.")] if turn.rerolled else []
    extras = joined(
        *said, *([_DOUBLES[turn.doubles]] if turn.doubles in _DOUBLES else []), between=" "
    )
    rolled = with_traits("Dice: {}.", turn.faces)
    return Phrase(f"{extras} {rolled}".strip(), short=extras.short, spoken=extras)


def _nick_in_words(
    before: DealtState, after: DealtState, cast: Cast, players: Sequence[str]
) -> list[Phrase]:
    """The Nick that led from one state to the other."""
    turn = after.turns[-1]
    if isinstance(nick := turn.nick, moves.Pass):
        return [Phrase("Passes.")]
    cast = cast.on(turn.square)
    name, dark = cast.name(nick.card), Phrase("Turn it dark.", short="Flip it.")
    if isinstance(nick, moves.StealFrom):
        loot = COINS.show(LOOT[place_of(turn.square.index(nick.card))])
        return [joined(Phrase("Steals from ", short="Robs "), name, f": {loot}."), dark]
    accused = players[nick.seat]
    claim = joined(Phrase("Says that ", short=""), f"{accused} is ", name, Phrase(".", short="?"))
    if turn.shown:
        wrong = Phrase("Wrong, so all see that ", short="No! ")
        return [claim, joined(wrong, f"{players[turn.seat]} is ", cast.name(turn.shown), ".")]
    paid = before.ledger.scores[nick.seat] - after.ledger.scores[nick.seat]
    forfeit = COINS.show(paid)
    share = Phrase(f", and {forfeit} from {accused}", short=f" + their {forfeit}") if paid else ""
    right = joined(Phrase("Right: ", short="Yes! "), COINS.show(GUILD_REWARD), share, ".")
    said = [claim, right, dark]
    if nick.seat not in after.standing:
        return [*said, Phrase(f"{accused} is out.")]
    return [*said, Phrase(f"{accused}'s Shadow steps in.")] if after.shadows else said
