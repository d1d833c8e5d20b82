"""Work that is too slow for the event loop, as jobs.

`thinker.Thinker` is what the parlour calls, and `jobs` holds what bots and the coach are asked.
"""
