"""The one writer: it takes every input in turn, commits, and only then shows the result."""
