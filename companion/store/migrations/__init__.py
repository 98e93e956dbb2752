"""Brings the tables of an older saves file up to date, one format at a time.

To change the tables, add a module with an `upgrade` function and list it in `STEPS`. A new file
takes the same steps. A step never commits, and it copes with rows that are damaged.
"""

from sqlite3 import Connection

from companion.store.migrations import format_2

STEPS = (format_2.upgrade,)
VERSION = 1 + len(STEPS)


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection) -> None:
    """Every step and the new number are one transaction, so a power cut leaves all or none."""
    db.execute("BEGIN IMMEDIATE")
    try:
        for step in STEPS[version_of(db) - 1 :]:
            step(db)
        db.execute(f"PRAGMA user_version = {VERSION}")
        db.execute("COMMIT")
    finally:
        db.rollback()
