"""Weekly leagues. The layer is reserved; it holds no feature yet."""
