"""Asks the bot whose turn it is for its move, and holds the answer until the table is ready."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.engine.errors import Refusal
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.playable import Bot
from companion.engine.playout import play_for, seated_bots, thinking
from companion.store.save import Save
from companion.table.search import Answer, SearchWorker

PATIENCE = 120
"""Seconds after which a bot is taken to have hung."""


@dataclass
class Turn:
    """One question to a bot. Nothing of it is stored, so after a restart it is just asked again."""

    save: Save
    seat: int
    deadline: float
    answer: Answer[Sequence[Move]] | None = None

    @property
    def name(self) -> str:
        return self.save.match.setup.players[self.seat]

    def played(self, match: Match) -> Match:
        assert self.answer
        moves = self.answer()
        try:
            return play_for(match, self.seat, moves)
        except Exception:  # The rules' own reason could give the bot's secrets away.
            raise Refusal("It gave no move that the rules allow") from None


class Bots:
    def __init__(
        self, search: SearchWorker, clock: Callable[[], float], answered: Callable[[], None]
    ) -> None:
        """`answered` is called on another thread."""
        self._search, self._clock, self._answered = search, clock, answered
        self._turn: Turn | None = None
        """Only this one's answer is wanted. That to any earlier turn comes too late."""

    def ask(self, save: Save, seat: int, bot: Bot | None = None) -> None:
        match, open_turn = save.match, self._turn
        if open_turn and (open_turn.save.id, open_turn.save.match.last) == (save.id, match.last):
            return
        self._turn = turn = Turn(save, seat, self._clock() + PATIENCE)

        def keep(answer: Answer[Sequence[Move]]) -> None:
            turn.answer = answer
            self._answered()

        self._search.run(thinking(match, seat, bot or seated_bots(match)[seat], save.luck), keep)

    def drop(self) -> None:
        self._turn = None

    def take_answer(self) -> Turn | None:
        """The open turn, once and only once it has its answer."""
        if not (turn := self._turn) or not turn.answer:
            return None
        self._turn = None
        return turn

    def watch(self) -> float | None:
        """A chore of the table's loop: it ends a search that has gone on too long."""
        if not self._turn or self._turn.answer:
            return None
        if (left := self._turn.deadline - self._clock()) > 0:
            return left
        self._search.close()
        return None
