"""The owner's boxes: their values to fill in, and their files to download and upload."""

from base64 import b64decode
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.engine.errors import Malformed
from companion.engine.game import Game
from companion.store.toml import MAX_BYTES
from companion.table.table import Table
from companion.ui.web.auth import Auth
from companion.ui.web.messages import (
    Denied,
    Dispatcher,
    Id,
    Json,
    download,
    read_body,
    read_form,
    reply,
)

MAX_UPLOAD = MAX_BYTES * 3 // 2
"""Room for the largest box file in base64, which keeps whatever encoding an editor gave it."""


class _Upload(Struct):
    id: Id
    base64: str


class BoxRoutes:
    def __init__(
        self, table: Table, dispatcher: Dispatcher, auth: Auth, edited: Callable[[], None]
    ) -> None:
        self._table, self._dispatcher, self._auth, self._edited = table, dispatcher, auth, edited
        self.routes = [
            Route("/api/boxes", self._boxes),
            Route("/api/boxes/{box}/file", self._download),
            Route("/api/boxes/{box}/file", self._upload, methods=["POST"]),
        ]

    async def _boxes(self, request: Request) -> Response:
        self._auth.phone(request)
        return reply(await self._dispatcher.ask(self._describe))

    async def _download(self, request: Request) -> Response:
        self._auth.phone(request)
        key = self._game(request).key
        text = await self._dispatcher.ask(partial(self._table.boxes.download, key))
        return download(text, f"{key}.toml")

    async def _upload(self, request: Request) -> Response:
        phone, key = self._auth.phone(request), self._game(request).key
        self._dispatcher.admit(phone.key)
        form = read_form(await read_body(request, MAX_UPLOAD), _Upload)
        try:
            data = b64decode(form.base64, validate=True)
        except ValueError:
            raise Malformed("The file is not in base64") from None
        await self._dispatcher.once(phone.key, form.id, partial(self._replace, key, data))
        return reply({})

    def _game(self, request: Request) -> Game:
        if game := self._table.games.get(request.path_params["box"]):
            return game
        raise Denied(404, "There is no such box")

    # On the table's thread.

    def _replace(self, key: str, data: bytes) -> None:
        self._table.boxes.upload(key, data)
        self._table.refresh()
        self._edited()

    def _describe(self) -> Json:
        boxes = [self._box(game) for game in self._table.games.values()]
        return {"boxes": boxes, "notices": self._table.boxes.notices}

    def _box(self, game: Game) -> Json:
        values = self._table.boxes.box(game.key)
        fields = [
            {
                "key": field.key,
                "label": field.label,
                "group": field.group,
                "range": [field.numbers[0], field.numbers[-1]] if field.numbers else None,
                "suggestions": field.suggestions,
                "value": values.get(field.key),
            }
            for field in game.box_fields
            if field.listed
        ]
        titles = {"title": game.title, "short": game.short_title}
        return {"key": game.key, **titles, "fields": fields, "sheets": bool(game.sheets)}
