"""Thinking as jobs, in worker processes.

`pool.Engines` is what the server calls. `scheduler` decides which job runs where, `worker` is the
server's handle on one process, `child` is that process, and `jobs` holds what bots and the coach
are asked.
"""
