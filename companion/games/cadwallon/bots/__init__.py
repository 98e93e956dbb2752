"""The rival gang, an unofficial opponent. It knows no map, so the table answers its orders."""
