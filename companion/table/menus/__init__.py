"""The menus. They are dialogues like a game's, so every front end can already draw them."""
