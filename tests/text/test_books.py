import pytest

from florilegium.schema.reference import CitationStyle
from florilegium.text.books import BOOK_ORDERS, BOOKS, book_for, books_named


def codes(name):
    return [book.code for book in books_named(name)]


@pytest.mark.parametrize(
    ("name", "code"),
    [("1 Sam", "1SA"), ("I Reg.", "1SA"), ("1 Kings", "1KI"), ("1Ko", "1KI"), ("1Kor", "1CO"), ("ISAIE", "ISA")],
)
def test_names(name, code):
    assert codes(name) == [code]


def test_the_ambiguous_names():
    ambiguous = {name for book in BOOKS.values() for name in book.names if codes(name) != [book.code]}
    assert ambiguous == {"Jud", "Es", "Ab", "Hb", "1 Re", "2 Re", "I R", "II R"}


@pytest.mark.parametrize("style", CitationStyle)
def test_a_styles_own_names_and_the_printed_ones_mean_one_book_in_it(style):
    for book in BOOKS.values():
        for name in (*book.styles[style][:2], book.abbreviation, book.name):
            assert books_named(name, style) == [book], name


def test_some_names_count_only_in_their_style():
    assert [codes("Jc"), [book.code for book in books_named("Jc", CitationStyle.SPANISH)]] == [["JAS"], ["JDG"]]


def test_recensions_are_one_book():
    assert book_for(["tlg0527.tlg056"]) is book_for(["x.y", "tlg0527.tlg057"]) is book_for(["pta9999.pta061"])
    assert book_for(["tlg0031.tlg003"]).name == "Luke"
    assert book_for(["tlg0555.tlg006"]) is None


def test_orders_are_strict():
    sizes = {name: len(set(order) & BOOKS.keys()) for name, order in BOOK_ORDERS.items()}
    assert sizes == {name: len(order) for name, order in BOOK_ORDERS.items()}
    assert (sizes["Hebrew"], sizes["English"]) == (39, 66)
