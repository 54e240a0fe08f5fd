def printable(line: str) -> str:
    """Names come from a file, which must not be able to drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)
