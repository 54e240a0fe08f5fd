"""Our own list file: JSON that can be written by hand, and that exports load back exactly."""

from rules.formats.list_file.reader import Loaded, read_list
from rules.formats.list_file.writer import write_list

__all__ = ["Loaded", "read_list", "write_list"]
