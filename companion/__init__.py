"""A companion that sits beside a tabletop game. docs/architecture.md is the map."""

import sys

from companion.legacy.finder import OldNames

sys.meta_path.insert(0, OldNames)
