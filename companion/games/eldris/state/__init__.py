"""What has happened so far, in the solo game or at a table of two to six."""
