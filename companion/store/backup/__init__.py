"""Making a backup of the data folder, and adding one back."""
