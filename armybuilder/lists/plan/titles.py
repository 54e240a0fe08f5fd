from collections import Counter

from rules.evaluation.nodes import Node


def distinct_titles(units: list[Node]) -> dict[Node, str]:
    """Units of one name are numbered, so that they can be told apart."""
    counts, seen, titles = Counter(unit.title for unit in units), Counter[str](), {}
    for unit in units:
        seen[unit.title] += 1
        titles[unit] = f"{unit.title} {seen[unit.title]}" if counts[unit.title] > 1 else unit.title
    return titles
