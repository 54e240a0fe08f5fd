"""One element of a BattleScribe file, whether that is XML or New Recruit's JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from rules.errors import InputError
from rules.numbers import Number, parse_number


class Element(ABC):
    """Remembers which of its parts nobody has asked for."""

    __slots__ = ("tag",)
    tag: str

    @abstractmethod
    def optional(self, name: str) -> str | None:
        """An attribute."""

    @abstractmethod
    def items(self, *containers: str) -> Iterator["Element"]:
        """The elements inside each of these children, as in <rules><rule/></rules>."""

    @abstractmethod
    def texts(self, name: str) -> list[str]:
        """The text of each child with this name."""

    @abstractmethod
    def own_text(self) -> str: ...

    @abstractmethod
    def rest(self) -> dict[str, str]:
        """All that has not been read: attributes by name, and children under "<name>"."""

    @abstractmethod
    def place(self) -> str:
        """Where it is in its file, for a message."""

    @abstractmethod
    def link_targets(self) -> Iterator[tuple[str, list[str]]]:
        """On a file's root: the id of each top-level record, and the ids that it links to."""

    def text(self, name: str, default: str = "") -> str:
        value = self.optional(name)
        return default if value is None else value

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.optional(name)
        return value.strip().lower() in ("true", "1") if value else default

    def optional_number(self, name: str) -> Number | None:
        text = self.optional(name)
        if not text:
            return None
        number = parse_number(text)
        if number is None and text.strip():
            raise InputError(
                f"{self.place()}: the {name} of a {self.tag} must be a number, not “{text[:40]}”"
            )
        return number

    def number(self, name: str, default: Number = 0) -> Number:
        number = self.optional_number(name)
        return default if number is None else number
