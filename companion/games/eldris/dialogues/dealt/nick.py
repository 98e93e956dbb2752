"""The Nick Phase. Strength costs nothing by now, so it is taken when a diagonal needs it."""

from functools import partial

from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.engine.phrase import Phrase, joined
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats, tell
from companion.engine.views import Page, Text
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
    # Offered even where it cannot be made, since a question with one answer would show as such.
    if player.watched or (near and accusable(state)):
        choices.append(Choice("Reveal", None, Pad.LEFT, key="reveal"))
    choices.append(Choice("Pass", moves.Pass(), Pad.DOWN, key="pass"))
    question = Phrase("Steal, Reveal or pass?", short="Rob, Reveal or pass?")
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
    if not (near and accusable(state)):
        why = "Nobody is next to you." if accusable(state) else "Nobody else has a Cutpurse yet."
        yield from tell(Page("No Reveal", (Text(why),), key="dealt.no-reveal"), rule=REVEAL_RULE)
        return None
    whose = seats(players, accusable(state))
    accused = Choose("Whose Cutpurse?", whose, key="reveal.accused", rule=REVEAL_RULE)
    seat = yield from accused.unless_obvious()
    show = [board(state, player.cast, players, state.seat, suspects_of=seat)]
    choices: list[Choice[Card | None]] = [*player.cast.choices(near)]
    if len(near) <= len(ARROWS):
        brief = partial(player.cast.line, "{}", room=8)  # Five keys share two rows of the OLED.
        choices = [evolve(c, label=brief(c.value)) for c in player.on_keys(near, "reveal")]
        choices.append(Choice(Phrase("Nobody", short="No"), None, Pad.OK, key="no"))
    elif player.watched:  # A cursor's way across the map would point at the Cutpurse.
        mixed = player.cast.choices(player.mixed(near, "reveal"))
        choices, show = [evolve(choice, cell=None) for choice in mixed], []
    question = f"Who is {players[seat]}?"
    card = yield from Choose(question, choices, key="dealt.reveal", show=show, rule=REVEAL_RULE)
    return moves.Accuse(seat, card) if card else None
