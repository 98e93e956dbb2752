"""A person's turn in a dealt game. Only that person sees it, apart from the roll."""
