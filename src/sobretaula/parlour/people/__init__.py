"""People, their devices, and what each holds."""
