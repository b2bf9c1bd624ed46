"""Who is where, as the lobby shows it: the counts, the list of tables, and a member's friends."""
