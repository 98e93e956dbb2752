"""`THOROUGH=1 python3 run.py test` keeps the repeats that the ordinary run leaves out."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))
