"""The menus. They are dialogues like a game's, so every front end can already draw them."""

from companion.menus import box_tasks, home, in_game, result
from companion.table.writer import Menus

MENUS = Menus(home.menu, in_game.menu, result.menu, box_tasks.on_resuming)
