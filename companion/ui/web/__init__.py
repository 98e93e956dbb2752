"""The pages: the table on everyone's phone, and the virtual device."""
