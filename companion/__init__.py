"""A companion that sits beside a tabletop game. docs/architecture.md is the map."""
