"""The HTTP and WebSocket routes, their limits, and the built page."""
