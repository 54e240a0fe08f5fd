from rules.tree.verdict import Verdict


def printable(line: str) -> str:
    """Names come from a file, which must not be able to drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)


def verdict_words(verdict: Verdict, reason: str) -> str:
    return f"{verdict} ({reason})" if verdict is Verdict.NEEDS_REVIEW else verdict
