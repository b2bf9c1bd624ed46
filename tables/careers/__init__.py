"""What a member has to show for their matches: statistics, Sultan Points, rating and XP."""
