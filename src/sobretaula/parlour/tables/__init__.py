"""A table as a pure value: its terms, seating, offers, clocks and actions."""
