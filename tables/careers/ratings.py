def rating_of(user_id: int, family: str) -> float:
    return 0.0
