"""A club's results, from which all its figures are derived."""
