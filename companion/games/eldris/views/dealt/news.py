"""The log, and the pages that tell the table what it did not see."""

from collections.abc import Sequence

from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.rules import Step
from companion.engine.setup import Setup
from companion.engine.views import Page, Text
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Card
from companion.games.eldris.components.square import COINS, WAYS
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt import turns
from companion.games.eldris.views.dealt.board import board
from companion.games.eldris.views.dice import with_traits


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
        case moves.Ability(trait) | moves.Look(trait):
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
        return [Page(title, (board(after, cast, players),), key="dealt.square")]
    if isinstance(step.move, moves.Target) and before.deck and not after.deck:
        text = "No new Targets. If play stalls, end it from the menu: the richest wins."
        return [Page("The deck is empty", (Text(text),), key="deck.empty")]
    if not ends_turn(step):
        return []
    ending = turns.ending(before, after, cast, players)
    if before.seat in setup.bots or len(setup.people) > 1:
        turn = after.turns[-1]
        lines = turns.moving(turn, cast), joined(*ending, between=" "), turns.dice(turn)
        return [Page(f"{players[turn.seat]}'s turn", tuple(map(Text, lines)), key="dealt.turn")]
    # A lone person has made the turn, and needs only the referee's verdict.
    verdict = tuple(map(Text, ending[1:])) if isinstance(step.move, moves.Accuse) else ()
    return [Page("Your Reveal", verdict, key="dealt.verdict")] if verdict else []
