"""JSON replies, and the refusals that have an HTTP status of their own."""

import json

from starlette.responses import Response

from companion.engine.errors import Malformed, Refusal
from companion.table.serials import Stale

Json = dict[str, object]


class Denied(Refusal):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def encode(data: object) -> bytes:
    """In ASCII, since a refusal may quote half a surrogate pair, which UTF-8 cannot hold."""
    return json.dumps(data, separators=(",", ":")).encode()


def reply(data: object, status: int = 200) -> Response:
    return Response(encode(data), status, media_type="application/json")


def refuse(refusal: Refusal) -> Response:
    match refusal:
        case Denied():
            status = refusal.status
        case Malformed():
            status = 400
        case Stale():
            status = 409
        case _:
            status = 422
    return reply({"error": str(refusal)}, status)


def download(text: str, name: str) -> Response:
    attachment = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, headers=attachment, media_type="text/plain")
