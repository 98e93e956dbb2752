"""The lines that go to the companion. Pure. README.md defines them."""

from binascii import crc32


class Protocol:
    """Protocol("9f3a61c2").line(("roll", "d20", 17)) numbers an event and seals it."""

    def __init__(self, boot):
        self._boot = boot
        self._number = 0

    def line(self, event):
        self._number += 1
        return self._sealed(event)

    def alive(self):
        """Repeats the last number, so that the loss of the latest roll is noticed too."""
        return self._sealed(("alive",))

    def _sealed(self, event):
        fields = ",".join(str(field) for field in event)
        body = f"DICE1,{self._boot},{self._number},{fields}"
        return f"${body}*{crc32(body.encode()):08x}"
