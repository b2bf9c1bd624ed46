"""The channel layers of the two stacks. Each adds `publish`: a `group_send` for synchronous code."""
