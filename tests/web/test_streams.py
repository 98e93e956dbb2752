import asyncio

from companion.ui.web import streams


def test_each_event_is_soon_followed_by_chunks_that_push_it_through_safari(monkeypatch):
    pauses, states = [], iter([b"1", b"2", None])

    async def within(seconds, _):
        pauses.append(seconds)
        return len(pauses) % 5 == 0  # The fifth pause ends in a change at the table.

    async def state():
        return next(states)

    async def listen():
        return [chunk async for chunk in streams.Streams().serve("Ann", state).body_iterator]

    monkeypatch.setattr(streams, "_within", within)
    comments = [b":\n\n"] * 4
    assert asyncio.run(listen()) == [b"data: 1\n\n", *comments, b"data: 2\n\n", *comments]
    assert pauses == [0.05, 0.25, 1, 4, 4] * 2
