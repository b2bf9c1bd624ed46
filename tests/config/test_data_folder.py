from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import data_folder


def test_processes_that_start_together_get_one_key_that_only_the_owner_can_read(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(data_folder.secret_key, [tmp_path / "data"] * 32))
    [file] = (tmp_path / "data").iterdir()
    assert file.read_text() == key
    assert len(key) >= 50
    assert file.stat().st_mode & 0o077 == 0


def test_each_site_has_its_own_key(tmp_path):
    assert data_folder.secret_key(tmp_path / "one") != data_folder.secret_key(tmp_path / "two")


def test_a_key_saved_by_an_editor_is_the_same_key(tmp_path):
    (tmp_path / "secret-key").write_bytes(b"\xef\xbb\xbfabc\r\n")
    assert data_folder.secret_key(tmp_path) == "abc"


def test_an_empty_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="secret-key is empty"):
        data_folder.secret_key(tmp_path)


def test_a_tilde_in_the_folders_name_is_the_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("ISTAKA_DATA_DIR", "~/okey")
    assert data_folder.path() == tmp_path / "okey"
