"""Someone at the table: a thumb for the buttons, a camera for the OLED, and a phone."""

import random
import secrets

import cv2
import numpy as np

from companion.devices.boards import ADAFRUIT
from companion.devices.keys import Key
from tests.emulated_pi.machine import until


class Player:
    def __init__(self, pi, cookie=""):
        self.pi, self.cookie, self.board = pi, cookie, ADAFRUIT
        self._where = ("", "127.0.0.1")
        self._chance = random.Random(0)

    def press(self, *keys):
        for key in keys:
            self.pi.call("press", self.board.buttons.pins_of(Key(key))[0])

    def pick(self, label):
        """On the buttons, from a list that has just opened."""
        self.press(*["down"] * self._index(label), "ok")

    def wake(self):
        """The first press on a resting screen does nothing else."""
        if self.pi.panel.brightness < 1:
            self.press("down")

    def scan(self, start):
        """The text of the QR code on the OLED, once it shows one that starts so."""

        def read():
            self.pi.shell("sleep 0.2")
            half = np.asarray(self.pi.panel.picture.convert("L"))[:, 64:]
            large = np.pad(half, 8, constant_values=255).repeat(6, 0).repeat(6, 1)
            text = cv2.QRCodeDetector().detectAndDecode(large)[0]
            return text.startswith(start) and text

        return until(read, f"a QR code of {start}")

    def reach(self, address):
        """From now on the phone goes over the air, and asks for the box by name."""
        self._where = ("phone", address)

    def request(self, path, body=None):
        body = body and {"id": secrets.token_hex(4), **body}
        status, reply, cookie = self.pi.call("request", *self._where, path, body, self.cookie)
        self.cookie = cookie or self.cookie
        return status, reply

    def ask(self, path, body=None):
        status, reply = self.request(path, body)
        assert status == 200, f"{path}: {status} {reply}"
        return reply

    def pair(self):
        self.ask("/api/pair", {"pin": self.scan("http://").rpartition("/")[2]})

    @property
    def state(self):
        return self.ask("/api/events")

    def do(self, verb, **fields):
        self.ask("/api/command", {"do": verb, "serial": self.state["serial"], **fields})

    def choose(self, *labels):
        """On the phone."""
        for label in labels:
            self.do("answer", answer=self._index(label))

    def open(self, *labels):
        """From Home or a game's menu."""
        if self.state["in_menu"]:
            self.do("menu")
        self.do("menu")
        self.choose(*labels)

    def begin(self, *set_up):
        self.choose(*set_up, "Start")
        while not self.state["game"]:
            self.do("answer", answer=0)

    def play(self, moves=None):
        """Answer at random, for so many moves or to the end. Returns the game as last told."""
        game = (state := self.state)["game"]
        goal = None if moves is None else game["moves"] + moves
        while not game["over"] and (goal is None or game["moves"] < goal):
            prompt = state["prompt"]
            key = prompt.get("key")  # Release 1.0.0 has none.
            assert key != "bot.failed", prompt
            if key == "bot.thinking":
                self.pi.shell("sleep 1")
            else:
                answer = {"do": "answer", "serial": state["serial"], "answer": self._any(prompt)}
                status, reply = self.request("/api/command", answer)
                assert status in (200, 409, 422), reply
            game = (state := self.state)["game"]
        return game

    def _any(self, prompt):
        match prompt["kind"]:
            case "number":
                return prompt["start"]
            case "roll":
                return [self._chance.choice(die["faces"]) for die in prompt["dice"]]
        return self._chance.randrange(len(prompt["choices"]))

    def _index(self, label):
        labels = [choice["label"] for choice in self.state["prompt"]["choices"]]
        found = [index for index, each in enumerate(labels) if each.startswith(label)]
        assert found, f"{label} is not among {labels}"
        return found[0]
