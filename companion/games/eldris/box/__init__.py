"""What the owner tells us about their copy: the characters' names, and the tags on their cards."""
