"""Keeps secret links out of the log."""

import logging
import re

# Any part of a path but a short word, so that a new kind of link is covered without being listed.
_SEGMENT = re.compile(r"/(?![a-z-]{1,11}(?:[/?\s'\"]|$))[^/?\s'\"]+")
_QUERY = re.compile(r"\?[^\s'\"]+")
# PostgreSQL quotes the row that it refuses.
_ROW = re.compile(r"\b(DETAIL|CONTEXT|LINE \d+):.*")
_MIN_SECRET_LENGTH = 12


def _masked(line: str) -> str:
    if line.startswith('  File "'):
        return line
    return _ROW.sub(r"\1: *", _QUERY.sub("?*", _SEGMENT.sub("/*", line)))


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        text = logging.Formatter().format(record)
        # An exception can quote a token without the path around it.
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for value in map(str, match.kwargs.values() if match else ()):
            if len(value) >= _MIN_SECRET_LENGTH:
                text = text.replace(value, "*")
        record.msg, record.args = "\n".join(map(_masked, text.split("\n"))), None
        record.exc_info = record.exc_text = record.stack_info = None
        return True
