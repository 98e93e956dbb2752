"""Front ends. They render prompts and views, and know no game."""
