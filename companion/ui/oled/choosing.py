"""Picks the widget that answers a scene's prompt in the fewest presses."""

from collections.abc import Sequence
from math import ceil

from companion.devices.keys import Key
from companion.engine.prompts import Choose, Name, Number, Roll
from companion.engine.views import Board
from companion.table.scene import Scene
from companion.ui.oled.cursor import Cursor
from companion.ui.oled.dial import Dial
from companion.ui.oled.keypad import Keypad
from companion.ui.oled.speller import Speller
from companion.ui.oled.widget import Option, Widget

ROLL_FOR_ME = object()

_KEYS = {
    1: [Key.OK],
    2: [Key.LEFT, Key.RIGHT],
    3: [Key.UP, Key.LEFT, Key.RIGHT],
    4: [Key.UP, Key.LEFT, Key.RIGHT, Key.DOWN],
}
_DIE_COLUMNS = {4: 4, 6: 3, 8: 4, 10: 5, 12: 4, 20: 5}


def widget_for(scene: Scene) -> Widget:
    prompt, previous = scene.prompt, scene.previous
    if isinstance(prompt, Number):
        if isinstance(previous, float):
            return Dial(prompt, prompt.currency.amount(previous))
        return Dial(prompt, previous if isinstance(previous, int) else prompt.start)
    if isinstance(prompt, Name):
        return Speller(prompt, previous if isinstance(previous, str) else "")
    if isinstance(prompt, Roll):
        return _die(prompt, scene)
    assert isinstance(prompt, Choose)
    return _choices(prompt, previous if isinstance(previous, int) else prompt.start)


def _choices(prompt: Choose[object], start: int) -> Widget:
    choices = prompt.choices
    options = [Option(c.label, index, c.detail, c.cell) for index, c in enumerate(choices)]
    if all(choice.pad for choice in choices):
        return Keypad({Key(str(c.pad)): option for c, option in zip(choices, options, strict=True)})
    if any(option.cell for option in options):
        return Cursor(options, _on_board(prompt, options), start)
    if len(options) in _KEYS and not prompt.listed:
        return Keypad(dict(zip(_KEYS[len(options)], options, strict=True)))
    columns = min(6, 21 // (1 + max(len(option.label) for option in options)))
    if prompt.listed or columns < 3 or any(option.detail for option in options):
        columns = 1
    return Cursor(options, _grid(len(options), columns), start)


def _grid(count: int, columns: int) -> list[tuple[int, int]]:
    even = ceil(count / ceil(count / columns))
    return [divmod(index, even) for index in range(count)]


def _on_board(prompt: Choose[object], options: Sequence[Option]) -> list[tuple[int, int]]:
    board = next(part for part in prompt.show if isinstance(part, Board))
    places = {c.place: (y, x) for y, row in enumerate(board.rows) for x, c in enumerate(row)}
    beneath = iter(range(len(options)))
    return [places[o.cell] if o.cell else (len(board.rows), next(beneath)) for o in options]


def _die(roll: Roll, scene: Scene) -> Widget:
    """The faces of the next die that is not yet in."""
    place = scene.faces.index(None)
    faces = list(dict.fromkeys(roll.dice[place].faces))
    options = [
        Option(str(face).upper(), [face if i == place else None for i in range(len(roll.dice))])
        for face in faces
    ]
    places = _grid(len(faces), _DIE_COLUMNS.get(len(faces), 5))
    before = scene.previous[place] if isinstance(scene.previous, list | tuple) else None
    start = (
        faces.index(before)
        if before in faces
        else places.index((places[-1][0] // 2, places[-1][1] // 2))
    )
    if scene.can_roll and all(face is None for face in scene.faces):
        options.append(Option("Roll for me", ROLL_FOR_ME))
        places.append((places[-1][0] + 1, places[start][1]))
    return Cursor(options, places, start)
