"""Front ends. Each draws whatever scene the table publishes, whichever game it is from."""
