"""Who plays whom. An entrant is a number, and a lower number is a better seed."""
