"""The websocket side of a table: frames in, services called, frames out."""
