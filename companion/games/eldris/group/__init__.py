"""The race to $8, for two to six players."""
