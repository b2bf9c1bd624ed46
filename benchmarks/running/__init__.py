"""The matchmaker's policy and estimate, driven through simulated evenings."""
