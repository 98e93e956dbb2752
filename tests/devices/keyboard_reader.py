"""A stand-in for a card reader that types, which sends the kernel's events to the real driver."""

from companion.devices.cards.keyboard import EV_KEY, EV_SYN, EVENT, KEYS
from companion.devices.serial import VirtualPort

_EV_MSC, _MSC_SCAN, _LEFT_SHIFT = 4, 4, 42
_CODES = {key: code for code, key in reversed(KEYS.items())} | {"\n": 28}


class VirtualKeyboardReader(VirtualPort):
    """usb = VirtualKeyboardReader(); CardReader(usb.port, "keyboard", print, print, grab=usb.grab)

    A pseudo-terminal cannot be grabbed, so `grab` stands in for that call. `console` is what was
    typed before it, which on a real machine would have reached the login prompt.
    """

    def __init__(self) -> None:
        self.console = ""
        super().__init__()

    def grab(self, _descriptor: int) -> None:
        self._grabbed = True

    def tap(self, uid: str) -> None:
        self.type(f"{uid}\n")

    def type(self, text: str) -> None:
        with self._lock:
            if not self._grabbed:
                self.console += text
                return
            for key in text:
                codes = [_CODES[key.lower()]]
                if key.isupper():
                    codes.insert(0, _LEFT_SHIFT)
                for down in (True, False):
                    for code in codes:
                        self.event(_EV_MSC, _MSC_SCAN, code)
                        self.event(EV_KEY, code, down)
                        self.event(EV_SYN, 0, 0)

    def event(self, kind: int, code: int, value: int) -> None:
        self.send(EVENT.pack(0, 0, kind, code, value))

    def _power_on(self) -> None:
        self._grabbed = False
