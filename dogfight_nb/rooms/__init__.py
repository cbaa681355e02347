"""The same screens over a WebSocket, for guests who have only a link."""
