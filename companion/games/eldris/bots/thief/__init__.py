"""The bot of a dealt game, an unofficial opponent. It is given only what its seat has seen.

`beliefs` says who the others might be. `search` tries each of the `openings` with every route that
the `dice` allow, and the level's judge picks among the outcomes: `outlook` for hard, which prices
them by the `odds` of the next round and the `race` to $8. `levels` puts a turn together.
"""
