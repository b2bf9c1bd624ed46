def erase(user, now):
    pass


def export(user):
    return []
