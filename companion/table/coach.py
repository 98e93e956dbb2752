"""Sends the coach's searches off the table's thread, and shows the advice that comes back."""

from collections.abc import Callable
from functools import partial

from companion.engine.conversation import converse
from companion.engine.errors import Refusal
from companion.engine.presenter import Advice, Job
from companion.table import pages
from companion.table.dealer import Dealer
from companion.table.frames import Frame, Layer
from companion.table.search import Answer, SearchWorker
from companion.table.stage import Stage


class Coach:
    def __init__(
        self, stage: Stage, dealer: Dealer, post: Callable[[Callable[[], object]], None]
    ) -> None:
        self._stage, self._dealer, self._post = stage, dealer, post
        self.waiting: Frame | None = None
        """The screen that waits for the latest search."""

    def think(self, job: Job, search: SearchWorker) -> None:
        waiting = self.waiting = Frame(Layer.MENU, converse(pages.coach_thinking))

        def hear(advice: Answer[Advice]) -> None:
            if self._stage.frames[-1] is waiting:  # Otherwise the player has gone on without it.
                try:
                    self.advise(advice())
                except Refusal as refusal:
                    self._stage.show(self._stage.beneath(Layer.MENU), str(refusal))

        self._stage.show([*self._stage.frames, waiting])
        search.think(job, lambda advice: self._post(partial(hear, advice)))

    def advise(self, advice: Advice) -> None:
        self._stage.save = save = self._dealer.coach(self._stage.playing())
        heard = Frame(Layer.MENU, converse(partial(pages.advice, advice)), save.match.game.key)
        self._stage.show([*self._stage.beneath(Layer.MENU), heard])
