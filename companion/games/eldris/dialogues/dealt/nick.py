"""The Nick Phase. Strength costs nothing by now, so it is taken when a diagonal needs it."""

from dataclasses import replace

from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import COINS, LOOT, place_of
from companion.games.eldris.dialogues.dealt.choices import ARROWS, Player
from companion.games.eldris.help import PLACE_RULE, REVEAL_RULE
from companion.games.eldris.rules.dealt import clues, legal
from companion.games.eldris.rules.dealt.nick_phase import accusable, reach
from companion.games.eldris.views.dealt.board import board
from companion.games.eldris.views.dealt.teaching import NICK_RULE


def nick(player: Player) -> Dialogue[tuple[Move, ...]]:
    state = player.state
    near = clues.within_reach(
        state.square, state.hand.cutpurse, diagonals="str" in state.throw.abilities
    )
    near = [card for card in near if card not in state.dark]
    choices = _thefts(player, [card for card in near if card in state.targets(state.seat)])
    if near and accusable(state):
        choices.append(Choice("Reveal", None, Pad.LEFT, key="reveal"))
    choices.append(Choice("Pass", moves.Pass(), Pad.DOWN, key="pass"))
    question = Phrase("Steal, Reveal or pass?", short="Your Nick?")
    rule = f"{NICK_RULE} {PLACE_RULE}"
    prompt = Choose(question, choices, key="dealt.nick", show=[player.board()], rule=rule)
    while not (move := (yield from prompt) or (yield from _reveal(player, near))):
        pass
    diagonal = not isinstance(move, moves.Pass) and move.card not in reach(state)
    return (legal.STRENGTH, move) if diagonal else (move,)


def _thefts(
    player: Player, targets: list[Card]
) -> list[Choice[moves.StealFrom | moves.Pass | None]]:
    """The richest is on OK, unless the key would show that there was a choice."""
    cast = player.cast
    loot = {card: LOOT[place_of(cast.square.index(card))] for card in targets}
    keys = player.mixed((Pad.OK, Pad.UP, Pad.RIGHT), "steal")
    choices: list[Choice[moves.StealFrom | moves.Pass | None]] = []
    for card, pad in zip(sorted(targets, key=lambda card: -loot[card]), keys, strict=False):
        label = joined(
            Phrase("Steal from ", short=""), cast.name(card), f" {COINS.show(loot[card])}"
        )
        place, tag = cast.place(card), f"character={card}"
        choices.append(Choice(label, moves.StealFrom(card), pad, key=card, cell=place, tap=tag))
    return choices


def _reveal(player: Player, near: list[Card]) -> Dialogue[moves.Accuse | None]:
    state, players = player.state, player.players
    whose = seats(players, accusable(state))
    seat = yield from Choose(
        "Whose Cutpurse?", whose, key="reveal.accused", rule=REVEAL_RULE
    ).unless_obvious()
    choices: list[Choice[Card | None]]
    if on_pad := len(near) <= len(ARROWS):
        choices = [*player.on_keys(near, "reveal"), Choice("No", None, Pad.OK, key="no")]
    else:
        choices = [replace(c, cell=None) for c in player.cast.choices(player.mixed(near, "reveal"))]
    show = [board(state, player.cast, players, state.seat, suspects_of=seat)] if on_pad else []
    card = yield from Choose(
        f"Who is {players[seat]}?",
        choices,
        key="dealt.reveal",
        show=show,
        rule=REVEAL_RULE,
        listed=not on_pad,
    )
    return moves.Accuse(seat, card) if card else None
