"""What the tests share: fixtures for tasks, running sites and browsers."""
