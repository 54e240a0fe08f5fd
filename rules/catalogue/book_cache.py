"""The books that stay open. All games share one LRU cache, so that its bound is the process's."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from rules.catalogue.book import Book

# A book grows with each offer that it makes, by about 3 KB. Its indexes weigh as much as this many.
_EMPTY_BOOK = 700
_MAX_OFFERS = 70_000
# One list can use this many, however large they are.
_MIN_BOOKS = 4


def _weight(book: Book) -> int:
    return _EMPTY_BOOK + book.offers_made


class BookCache:
    def __init__(self) -> None:
        self._books: OrderedDict[Hashable, Book] = OrderedDict()
        self._lock = threading.Lock()
        self._garbage = 0

    def book(self, key: Hashable, open_book: Callable[[], Book]) -> Book:
        with self._lock:
            if key in self._books:
                self._books.move_to_end(key)
                return self._books[key]
        opened = open_book()
        with self._lock:
            book = self._books.setdefault(key, opened)
            self._make_room()
            sweep, self._garbage = divmod(self._garbage, _MAX_OFFERS // 2)
        if sweep:
            # Books are full of cycles, and the collector seldom looks at objects as old as these.
            gc.collect()
        return book

    def _make_room(self) -> None:
        excess = sum(map(_weight, self._books.values())) - _MAX_OFFERS
        while excess > 0 and len(self._books) > _MIN_BOOKS:
            weight = _weight(self._books.popitem(last=False)[1])
            excess -= weight
            self._garbage += weight


BOOK_CACHE = BookCache()
