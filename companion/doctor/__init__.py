"""Checks a companion's settings, data and hardware, and says how to mend each fault."""
