"""A small gospel and a homily that quotes it, for tests of the store."""

from florilegium.api.quotations.decisions import history
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Find, Origin
from florilegium.store.finds import save_finds, save_known
from florilegium.store.library import editions
from florilegium.store.quotations import quotations_in
from tests.editions import edition

VERSES = {
    "6.44": "ἕκαστον γὰρ δένδρον ἐκ τοῦ ἰδίου καρποῦ γινώσκεται",
    "6.45": "ὁ ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ τῆς καρδίας προφέρει τὸ ἀγαθόν",
    "6.46": "τί δέ με καλεῖτε κύριε κύριε καὶ οὐ ποιεῖτε ἃ λέγω",
    "7.1": "ἐπειδὴ ἐπλήρωσεν πάντα τὰ ῥήματα αὐτοῦ εἰς τὰς ἀκοὰς τοῦ λαοῦ",
}
SECTIONS = {
    "1": "θησαυροὺς δέ γε ὁ κύριος οἶδε διττούς ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ φησίν ὥσπερ ἠκούσατε χθές",
    "2": "ἀκούσατε οὖν ἀδελφοί τί δέ με καλεῖτε κύριε κύριε λέγει πρὸς τοὺς ὑποκριτὰς ὁ σωτὴρ ἡμῶν",
}


RANDOM = {"quotation", "at", "id", "step", "takes_back", "detail"}


def gospel(verses=VERSES, name="evangelist.gospel.first", **metadata):
    return edition(name, verses, **metadata)


def homily(sections=SECTIONS, name="preacher.homily.first"):
    return edition(name, sections, levels=("section",), author="Preacher", author_id="preacher")


GOSPEL, HOMILY = gospel(), homily()


def words(document, phrase):
    """The passage where a phrase first stands."""
    text, wanted = document.text.words.between(), phrase.split()
    start = next(offset for offset in range(len(text)) if text[offset : offset + len(wanted)] == wanted)
    return Passage.between(document.urn, start, start + len(wanted))


def found(phrase, source_phrase=None, score=0.9, quoting=HOMILY, source=GOSPEL, **fields):
    ours, theirs = words(quoting, phrase), words(source, source_phrase or phrase)
    alignment = tuple(zip(ours.offsets(), theirs.offsets(), strict=False)) if score else ()
    return Find(quoting=ours, source=theirs, score=score, alignment=alignment, **fields)


TREASURE = found("ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ")
LORD = found("τί δέ με καλεῖτε κύριε κύριε")


def suggest(store, *finds, searched=(HOMILY.whole,), sources=(GOSPEL.whole,)):
    return save_finds(store, finds, searched=searched, sources=sources, seen=editions(store))


def know(store, *finds):
    return save_known(store, finds, Origin.LIST, seen=editions(store))


def contents(store):
    """All that a store holds, but for its random ids and its clock times."""
    documents = [each.model_dump(exclude={"revision"}) for each in editions(store)]
    quotations = [
        (
            each.model_dump(exclude={"id"}),
            [step.model_dump(exclude=RANDOM) for step in history(store, each.id)],
        )
        for each in quotations_in(store)
    ]
    return documents, sorted(quotations, key=str)


def column(store, statement, **parameters):
    return [row[0] for row in store.read(statement, **parameters)]
