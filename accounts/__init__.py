"""Members and guests: who may play, and under which name."""
