"""A few verses in two Greek Bibles and the Latin one, and authors in both languages."""

from dataclasses import replace

from florilegium.schema.reference import Numbering
from tests.sermons import CALL, EVIL, MOUTH, STONE, TREASURE, book_xml, sermon
from tests.sources import document

BYZANTINE_TREASURE = "ὁ ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ τῆς καρδίας αὐτοῦ προφέρει τὸ ἀγαθόν"
BYZANTINE_MOUTH = "ἐκ γὰρ τοῦ περισσεύματος τῆς καρδίας λαλεῖ τὸ στόμα αὐτοῦ"
THESAURUS = "bonus homo de bono thesauro cordis sui profert bonum"
ANGUSTIAE, STRAITS = "angustiæ sunt mihi undique", "στενά μοι πάντοθεν"


def described(text, **metadata):
    return replace(text, metadata=text.metadata.model_copy(update=metadata))


def latin_book(work, title, verses):
    text = document(book_xml(work, title, verses, "lat1"))
    return described(text, language="lat", numbering=Numbering.VULGATE, edition="Vulgate")


def latin_sermon(*sections, number=2):
    return sermon(*sections, number=number, author="Latinus", language="lat", not_before=420, not_after=420)


_LUKE = {"6.45": f"{BYZANTINE_TREASURE}, {EVIL}· {BYZANTINE_MOUTH}.", "6.46": f"{CALL};"}
BYZANTINE_LUKE = described(document(book_xml("tlg0031.tlg003", "Luke", _LUKE, "grc2")), edition="Byzantine")
CRITICAL_LUKE = described(
    document(book_xml("tlg0031.tlg003", "Luke", _LUKE | {"6.45": f"{TREASURE}, {EVIL}· {MOUTH}.", "20.17": STONE})),
    edition="Critical",
)
LATIN_LUKE = latin_book(
    "tlg0031.tlg003", "Lucas", {"6.45": f"{THESAURUS}.", "6.46": "quid autem vocatis me Domine? " * 40}
)
SUSANNA = document(book_xml("tlg0527.tlg055", "Susanna", {"1.21": "εἰ δὲ μή", "1.22": f"{STRAITS}."}))
LATIN_DANIEL = latin_book("tlg0527.tlg057", "Daniel", {"7.13": "aspiciebam ergo", "13.22": f"{ANGUSTIAE}."})
