"""The product's own settings: clocks, schedules, and the handlers by which apps hear of each other."""
