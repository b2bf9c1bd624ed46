from django.core.cache import cache

from config.server.cores import claim


def test_no_two_processes_of_a_machine_have_one_core_and_each_keeps_its_own():
    claims = [claim("here", [0, 1], holder) for holder in ("a", "b", "c", "b", "a")]
    assert (claims, claim("there", [0, 1], "c")) == ([0, 1, None, 1, 0], 0)
    cache.delete("core:here:1")
    assert claim("here", [0, 1], "c") == 1
