"""Games on their way in and out, as records, links and spreadsheets."""
