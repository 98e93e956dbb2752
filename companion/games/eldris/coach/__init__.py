"""The solo coach. It is given a `Solo`, which holds no secret, and never the game's luck.

Nothing here is imported until advice is asked for.
"""
