"""The live table: each phone's own view of it out, and commands in."""

from dataclasses import dataclass, field
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.engine.views import Viewer
from companion.store.save import Save
from companion.store.sharing import bgstats_link
from companion.table.scene import Scene
from companion.table.writer import Table
from companion.ui.web import folds, grids, handlers, players, swipes, wire
from companion.ui.web.auth import Auth, OpenAuth
from companion.ui.web.commands import read_body, read_command
from companion.ui.web.dispatch import Dispatcher
from companion.ui.web.replies import Denied, Json, encode, reply
from companion.ui.web.streams import Streams
from companion.ui.web.voice import Voice


@dataclass(frozen=True)
class _Moment:
    """What the table's thread hands over. Putting it into words is left to the server's."""

    scene: Scene
    save: Save | None
    notices: int
    """How many there have been, so that the same words twice are shown twice."""
    told: dict[Viewer, Json] = field(default_factory=dict)


class PlayRoutes:
    def __init__(self, table: Table, dispatcher: Dispatcher, auth: Auth) -> None:
        self._table, self._dispatcher, self._auth = table, dispatcher, auth
        self._now = _Moment(table.scene, table.save, 0)
        self.streams, self._voice = Streams(), Voice(table)
        self._edits = 0
        table.subscribe(self._follow)
        self.routes = [
            Route("/api/events", self._events),
            Route("/api/command", self._command, methods=["POST"]),
            Route("/api/players", self._players),
            Route("/api/sheets", self._sheets),
        ]

    def _follow(self, scene: Scene) -> None:
        fresh = scene.notice not in (None, self._now.scene.notice)
        self._now = _Moment(scene, self._table.save, self._now.notices + fresh)
        self.streams.changed()

    def edited(self) -> None:
        """A player, a box or a stored game has changed, so the pages that list them read again."""
        self._edits += 1
        self.streams.changed()

    async def _events(self, request: Request) -> Response:
        async def state() -> bytes | None:
            try:
                return await self._state(request)
            except Denied:
                return None

        return self.streams.serve(self._auth.phone(request).key, state)

    async def _command(self, request: Request) -> Response:
        phone = self._auth.phone(request)
        self._dispatcher.admit(phone.key)
        command = read_command(await read_body(request), handlers.COMMANDS)

        def obey() -> int:
            # The seat is found again in the command's own turn: a merge may have come before it.
            serial = handlers.obey(self._table, command, self._auth.phone(request).seat)
            if not isinstance(command, handlers.Play | handlers.Date | handlers.Timer):
                self.edited()
            return serial

        return reply({"serial": await self._dispatcher.once(phone.key, command.id, obey)})

    async def _players(self, request: Request) -> Response:
        self._auth.phone(request)
        describe = partial(players.describe, self._table.saves.people)
        return reply(await self._dispatcher.ask(describe))

    async def _sheets(self, request: Request) -> Response:
        self._auth.phone(request)
        return reply(await self._dispatcher.ask(partial(grids.sheets, self._table)))

    async def _state(self, request: Request) -> bytes:
        now, seat, cue = self._now, self._auth.phone(request).seat, self._voice.cue()
        viewer = seat.viewer(now.save)
        if viewer not in now.told:
            told, prompt = _tell(now, viewer), now.scene.prompt
            # Looking ahead in a dialogue costs the table's thread, so it waits for a phone to ask.
            if told["prompt"] and (swipes.has_board(prompt) or folds.has_folds(prompt)):
                told |= await self._dispatcher.ask(partial(self._short_cuts, now.scene.serial))
            now.told[viewer] = told
        name = (
            now.save.match.setup.players[viewer] if now.save and viewer is not None else seat.name
        )
        you = {"name": name, "seat": viewer, "free": isinstance(self._auth, OpenAuth)}
        timer = wire.timer(now.scene.timer, self._table.calendar.clock())
        own = {"you": you, "speech": cue, "edits": self._edits, "timer": timer}
        return encode({**now.told[viewer], **own})

    def _short_cuts(self, serial: int) -> Json:
        table = self._table
        return {"swipes": swipes.starts(table, serial), "unfolded": folds.unfolded(table, serial)}


def _tell(now: _Moment, viewer: Viewer) -> Json:
    scene, save, game = now.scene, now.save, None
    if save:
        link = bgstats_link(save) if save.match.ledger.over else None
        game = {
            "id": save.id,
            **wire.game(save.match, viewer),
            "people": save.people,
            "grid": grids.grid(save.match),
            "bgstats": link,
        }
    return {
        "serial": scene.serial,
        "status": scene.status,
        "heading": scene.heading,
        "prompt": wire.prompt(scene, viewer),
        "audience": scene.audience,
        "swipes": [],
        "unfolded": [],
        "notice": scene.notice
        and {"number": now.notices, "text": scene.notice.text, "spoken": scene.notice.spoken},
        "in_menu": scene.in_menu,
        "errands": scene.actions,
        "game": game,
    }
