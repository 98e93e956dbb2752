"""The speaker that a Pi talks through."""
