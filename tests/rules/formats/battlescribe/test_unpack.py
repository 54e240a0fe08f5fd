import pytest

from rules.errors import InputError
from rules.formats.battlescribe import unpack
from rules.formats.battlescribe.unpack import read_files
from rules.formats.battlescribe.xml import root_tag
from tests.battlescribe_files import catalogue, zipped


@pytest.fixture
def read(tmp_path):
    def read_content(content):
        (tmp_path / "data.bsr").write_bytes(content)
        return read_files(tmp_path / "data.bsr")

    return read_content


def test_archives_inside_archives_are_unpacked_and_litter_is_left(read):
    files = {"top/a.catz": zipped({"a.cat": b"A"}), "__MACOSX/top/._a.catz": b"x", ".git/x": b"x"}
    assert read(zipped(files)) == {"data.bsr/top/a.catz/a.cat": b"A"}


def test_a_folder_gives_relative_paths(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a.cat").write_bytes(b"A")
    assert read_files(tmp_path) == {"inner/a.cat": b"A"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_xml_is_told_by_its_content(encoding):
    assert (
        root_tag('<?xml version="1.0"?>\r\n<!-- <a> --><catalogue/>'.encode(encoding))
        == "catalogue"
    )
    assert root_tag("# Read me <b>".encode(encoding)) == ""


@pytest.mark.parametrize("path", ["../a.cat", "/a.cat", "x/../../a.cat", "..\\a.cat", "C:\\a.cat"])
def test_a_path_may_not_leave_its_folder(read, path):
    with pytest.raises(InputError, match="leaves its folder"):
        read(zipped({path: b"A"}))


def test_an_archive_that_is_cut_off_anywhere_is_refused(read):
    whole = zipped({"a.cat": catalogue()})
    for length in range(4, len(whole), 13):
        with pytest.raises(InputError, match="broken or cut off"):
            read(whole[:length])


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_BYTES", 100, "larger than"),
        ("MAX_UNPACKED_BYTES", 5_000, "unpack to more than"),
        ("MAX_FILES", 2, "files allowed"),
        ("MAX_ARCHIVE_DEPTH", 1, "archives deep"),
    ],
)
def test_limits(read, monkeypatch, limit, value, message):
    monkeypatch.setattr(unpack, limit, value)
    with pytest.raises(InputError, match=message):
        read(zipped({"a.catz": zipped({"a.cat": bytes(10_000)})}))


@pytest.mark.parametrize(
    ("target", "message"), [(".", "leads back"), ("..", "leads out"), ("link", "cannot be read")]
)
def test_links_in_a_folder_may_not_loop_or_leave(tmp_path, target, message):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "link").symlink_to(target)
    with pytest.raises(InputError, match=message):
        read_files(tmp_path / "data")


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.zip cannot be read"):
        read_files(tmp_path / "nowhere.zip")
