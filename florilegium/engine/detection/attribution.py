"""Whether the words before a quotation name the book that it is from, as in "Isaiah says"."""

import numpy as np

from florilegium.engine.detection.corpus import Corpus, Integers, Vocabulary, Words
from florilegium.text.books import BOOKS

_LETTERS_OF_PAUL = "ROM 1CO 2CO GAL EPH PHP COL 1TH 2TH 1TI 2TI TIT PHM HEB"
_PROPHETS = "ISA JER BAR LAM EZK DAN PSA HOS AMO MIC JOL OBA JON NAM HAB ZEP HAG ZEC MAL"
SPEAKERS = {
    "Μωυσῆς Μωσῆς νόμος νομοθέτης Moyses lex": "GEN EXO LEV NUM DEU",
    "Δαυίδ Δαβίδ ψαλμός ψαλμῳδός ψάλλω David psalmus psalmista": "PSA",
    "Σολομών Σαλομών παροιμία Salomon": "PRO ECC SNG WIS SIR",
    "Ἰώβ Iob": "JOB",
    "προφήτης propheta": _PROPHETS,
    "Ἡσαΐας Ἡσαΐου Ἡσαΐαν Ἡσαΐᾳ Isaias Esaias": "ISA",
    "Ἱερεμίας Ἱερεμίου Ἱερεμίαν Ieremias Hieremias": "JER BAR LAM",
    "Ἰεζεκιήλ Ezechiel Hiezechiel": "EZK",
    "Δανιήλ Daniel": "DAN SUS BEL",
    "εὐαγγέλιον εὐαγγελιστής σωτήρ δεσπότης evangelium evangelista salvator": "MAT MRK LUK JHN",
    "Ματθαῖος Matthaeus": "MAT",
    "Μᾶρκος Marcus": "MRK",
    "Λουκᾶς Lucas": "LUK ACT",
    "Ἰωάννης Iohannes Ioannes": "JHN 1JN 2JN 3JN REV",
    "Παῦλος ἀπόστολος Paulus apostolus": _LETTERS_OF_PAUL,
    "Πέτρος Petrus": "ACT 1PE 2PE",
}
"""Names, in Greek and Latin, with the codes of the books that their bearers speak in."""


class Attributions:
    """Which speakers speak in each source document, and which words name them."""

    def __init__(self, sources: Corpus, vocabulary: Vocabulary) -> None:
        codes = [document.metadata.book or "" for document in sources.documents]
        self.new_testament = np.array([code in BOOKS and BOOKS[code].new_testament for code in codes])
        self.agreement = np.array(
            [[bool(code) * (1 if code in books.split() else -1) for books in SPEAKERS.values()] for code in codes]
        )
        """For each document and speaker: 1 if the book is theirs, -1 if it is another of the Bible, and else 0."""
        lemmas = [vocabulary.encode(names.split())["lemma"] for names in SPEAKERS]
        self._speakers = np.full(len(vocabulary) + 1, -1)
        for speaker, names in enumerate(lemmas):
            self._speakers[names] = speaker

    def speakers(self, words: Words) -> Integers:
        """The speaker whom each word names, or -1."""
        return self._speakers.take(words["lemma"], mode="clip")
