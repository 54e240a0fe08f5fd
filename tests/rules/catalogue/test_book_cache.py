from rules.catalogue.book_cache import BookCache
from rules.catalogue.game import Game
from tests.rules.yaml_games import game_data


def test_many_small_books_stay_open_and_few_large_ones():
    def still_open(offers):
        cache, data = BookCache(), game_data("Mob")

        def open_book():
            book = Game.from_data(data).book("orcs")
            book.offers_made = offers
            return book

        books = [cache.book(number, open_book) for number in range(20)]
        return next(
            (n for n in range(20) if cache.book(19 - n, open_book) is not books[19 - n]), 20
        )

    assert (still_open(10), still_open(30_000)) == (20, 4)
