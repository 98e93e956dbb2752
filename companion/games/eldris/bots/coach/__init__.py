"""The solo coach. It is given a `SoloState`, which holds no secret, and never the game's luck.

`search` finds a round's best plan: for each of the `openings`, a `sieve` narrows down the `routes`
and `stakes` prices what is left. `tactics` adds the choices that come before a plan. `advice` and
`review` are the pages that the menu offers.
"""
