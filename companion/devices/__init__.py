"""Buttons, display and readers, each with a working stand-in. Nothing is opened on import."""
