"""A person as they see themselves: their devices, their lists, and who is asking them."""
