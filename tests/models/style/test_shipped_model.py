"""A floor under the shipped model's accuracy, on the New Testament, of which it was trained on no word."""

import numpy as np

from florilegium.models.style.calibration import Trials, across_works
from florilegium.models.style.files import SHIPPED_MODEL, read_model
from florilegium.models.style.masking import without_addresses
from florilegium.models.style.measures import auroc
from florilegium.models.style.verification import Counted, Verification
from florilegium.models.style.wording import own_words, spread
from tests.styles import new_testament, prose

BOOKS = {1: "Matthew", 2: "Mark", 3: "Luke", 4: "John", 5: "Luke", 6: "Paul", 7: "Paul", 8: "Paul", 9: "Paul"}
BOOKS |= {11: "Paul", 19: "Hebrews", 20: "James", 21: "Peter", 23: "John", 27: "Revelation"}


def wording(book):
    document = prose("a.b.c", new_testament(book))
    return without_addresses(document, own_words(document, document.whole.spans))


def test_its_accuracy_is_above_a_floor():
    model = read_model(SHIPPED_MODEL)
    texts = {book: wording(book) for book in BOOKS}
    books = {book: spread(model.samples(text), 5) for book, text in texts.items()}
    works = np.repeat(list(books), [len(each) for each in books.values()])
    distances, _ = model.members[0].compare_samples(np.vstack(list(model.embed(books.values()))))
    assert auroc(Trials.within(distances, np.array([BOOKS[book] for book in works]), across_works(works))) > 0.83

    counted = dict(zip(texts, Counted.each(model, [(text, frozenset()) for text in texts.values()]), strict=True))

    def ratio(book):
        text, *works = (counted[each] for each in (book, 6, 7, 9, 11))
        colleagues = [[counted[each]] for each in (3, 4, 20, 21)]
        test, embedded = Verification.embedding(model, text, works, colleagues, None)
        return test.test(embedded).ratio

    assert ratio(8) > 3 > 1 / 2 > max(ratio(19), ratio(27))
