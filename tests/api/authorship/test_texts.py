from florilegium.api.authorship.texts import read_texts
from florilegium.api.quotations.decisions import reject
from florilegium.api.texts.catalogue import remove
from florilegium.models.style.model import Reading
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Origin
from florilegium.store.finds import save_known
from florilegium.store.library import editions
from florilegium.system.files import home_folder
from tests.styles import prose, written
from tests.writers import writing

READING = Reading(None, masked=True)


def test_a_quotation_is_left_out_until_it_is_rejected(store, put):
    quoting, source = written(20, 0, 300), written(21, 0, 100)
    put(quoting, source)
    [whole] = read_texts(store, [quoting.whole], READING)
    find = Find(quoting=Passage.between(quoting.urn, 10, 40), source=Passage.between(source.urn, 0, 30))
    save_known(store, [find], Origin.LIST, seen=editions(store))
    [text] = read_texts(store, [quoting.whole], READING)
    assert set(text.wording.offsets) == set(whole.wording.offsets) - set(range(10, 40))
    reject(store, [store.read("MATCH ()-[q:QUOTES]->() RETURN q.id")[0][0]])
    assert len(read_texts(store, [quoting.whole], READING)[0].wording) == len(whole.wording)


def test_what_a_text_quotes_from_any_loaded_text_is_left_out_unasked(store, put):
    quoting = prose("x.quoting.ed", writing(20, 0, 300) + writing(21, 0, 600)[100:150] + writing(20, 1, 300))
    put(quoting)
    [before] = read_texts(store, [quoting.whole], READING)
    put(written(21, 0, 600))
    [text] = read_texts(store, [quoting.whole], READING)
    assert set(text.wording.offsets) == set(before.wording.offsets) - set(range(300, 350))
    assert text.quoted >= 50 > before.quoted
    remove(store, "Work21x0")
    put(written(22, 0, 600))
    assert read_texts(store, [quoting.whole], READING)[0].quoted == before.quoted
    assert len(list(home_folder().glob("cache/style/*/*.runs"))) == 2


def test_a_long_text_is_read_in_stretches_when_few_samples_are_wanted(store, put):
    put(document := written(20, 0, 9000))
    [text] = read_texts(store, [document.whole], READING, samples=[2])
    assert 2000 < len(text.wording) < 2400
    assert text.wording.span.size > 5000
