"""The pad's headers: those of a sheet, and those that say who sits at the table."""

from companion.engine import sheet
from companion.engine.setup import LATE

HEADERS = (*sheet.HEADERS, sheet.TEAMS, LATE)
SEATS = range(1, 17)
