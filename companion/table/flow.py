"""What comes next in the game in play: the news, then a question, a bot's turn or the result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.engine import sight
from companion.engine.conversation import Conversation, converse
from companion.engine.playable import Bot
from companion.engine.playout import bot_to_act
from companion.engine.prompts import Dialogue
from companion.store.save import Save
from companion.table import pages
from companion.table.bots import Bots
from companion.table.dealer import Dealer
from companion.table.frames import Frame, Layer
from companion.table.teacher import Teacher

GAME = "game"
"""The origin of the game's own dialogue."""


class Flow:
    def __init__(
        self,
        dealer: Dealer,
        bots: Bots,
        teacher: Teacher,
        result: Callable[[Save], Dialogue[Any]],
    ) -> None:
        self._dealer, self._bots, self._teacher, self._result = dealer, bots, teacher, result
        self.told = 0
        """The table has been shown the news of this many steps."""

    def frames(
        self, save: Save, since: int | None = None, opening: bool = False, checklist: bool = False
    ) -> list[Frame]:
        """The next question, under the news of the steps `since`."""
        match, frames = save.match, [self.question(save)]
        first = list(self._teacher.goal(match)) if opening else []
        if checklist and match.presenter.checklist():
            first.append(pages.checklist(match))
        news = [(match.game.short_title, page) for page in first]
        if since is not None:
            news += sight.news(match, since)
        if news:
            statuses, told = zip(*news, strict=True)
            talk = converse(partial(pages.read_out, told))
            frames.append(Frame(Layer.RECAP, talk, statuses=statuses))
        self.told = sight.settled(match)
        return frames

    def question(self, save: Save, bot: Bot | None = None) -> Frame:
        """On a bot's turn this sets it thinking, or else the `bot` that stands in for it."""
        match = save.match
        if (seat := bot_to_act(match)) is not None:
            self._bots.ask(save, seat, bot)
            return self.frame(save, partial(pages.bot_thinking, match.setup.players[seat]))
        self._bots.turn = None
        if match.ledger.over:
            return self.frame(save, partial(self._result, save))
        talk: Conversation[Any] = self._dealer.ask(match, save.luck)
        if not talk.prompt:
            return self.frame(save, pages.stuck)
        return replace(
            Frame(Layer.GAME, talk, match.game.key), origin=GAME, audience=sight.audience(match)
        )

    @staticmethod
    def frame(save: Save, script: Callable[[], Dialogue[Any]]) -> Frame:
        return Frame(Layer.GAME, converse(script), save.match.game.key)
