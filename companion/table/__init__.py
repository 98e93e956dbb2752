"""The one writer: every input ends here, is committed, and only then is shown."""
