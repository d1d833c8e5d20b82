"""What every game shares: protocols, errors, house rules, records and fair dice."""
