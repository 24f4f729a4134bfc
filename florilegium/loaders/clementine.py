"""The Clementine Vulgate as the Clementine Text Project publishes it: a file a book, and `1:1` before each verse."""

import re

from florilegium.loaders.draft import Description, Draft
from florilegium.loaders.lines import lines_of
from florilegium.loaders.omissions import Omissions, Omitted
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.rows import Row, draft_from_rows
from florilegium.loaders.sources import Source
from florilegium.schema.errors import InputError
from florilegium.schema.reference import Numbering
from florilegium.text.books import BOOKS

_FILES = """
    Gn GEN Ex EXO Lv LEV Nm NUM Dt DEU Jos JOS Jdc JDG Rt RUT 1Rg 1SA 2Rg 2SA 3Rg 1KI 4Rg 2KI 1Par 1CH 2Par 2CH
    Esr EZR Neh NEH Tob TOB Jdt JDT Est EST Job JOB Ps PSA Pr PRO Ecl ECC Ct SNG Sap WIS Sir SIR Is ISA Jr JER
    Lam LAM Bar BAR Ez EZK Dn DAN Os HOS Joel JOL Am AMO Abd OBA Jon JON Mch MIC Nah NAM Hab HAB Soph ZEP Agg HAG
    Zach ZEC Mal MAL 1Mcc 1MA 2Mcc 2MA Mt MAT Mc MRK Lc LUK Jo JHN Act ACT Rom ROM 1Cor 1CO 2Cor 2CO Gal GAL
    Eph EPH Phlp PHP Col COL 1Thes 1TH 2Thes 2TH 1Tim 1TI 2Tim 2TI Tit TIT Phlm PHM Hbr HEB Jac JAS 1Ptr 1PE
    2Ptr 2PE 1Jo 1JN 2Jo 2JN 3Jo 3JN Jud JUD Apc REV
"""
_BOOKS = dict(re.findall(r"(\w+) (\w+)", _FILES))
_VERSE = re.compile(r"(\d+):(\d+) (.*)")
_HEADING = re.compile("<([^<>]*)>")
_PROLOGUE = "<Prologus>"
# The signs mark verse and paragraphs. The files were converted from Windows's code page as if it were Latin-1.
_SIGNS = str.maketrans({"/": " ", "\\": " ", "[": " ", "]": " ", "\x9c": "œ", "\x8c": "Œ"})


def is_clementine(source: Source, text: str) -> bool:
    return source.suffix == ".lat" and source.stem in _BOOKS and bool(_VERSE.match(text))


def read_clementine(source: Source, text: str, options: ReadOptions) -> Draft:
    """The prologues of Sirach and Lamentations, which the files put in 1:1, are 1:0."""
    omissions = Omissions()
    rows: list[Row] = []
    for line in lines_of(text):
        if not (verse := _VERSE.fullmatch(line.text)):
            raise InputError(source.name, "has a line that does not begin with a chapter and a verse", line.number)
        chapter, number, words = verse.groups()
        prologue, _, rest = words.partition("[") if words.startswith(_PROLOGUE) else ("", "", words)
        for heading in _HEADING.findall(words):
            omissions.add(Omitted.HEADING, heading, line.number)
        for label, part in (("0", prologue), (number, rest)):
            if part:
                place = (("chapter", chapter), ("verse", label))
                rows.append((line.number, place, _HEADING.sub(" ", part).translate(_SIGNS)))
    book = BOOKS[_BOOKS[source.stem]]
    # In the Septuagint, Nehemiah is part of another book, and so has no id.
    work = next((work for work in book.work_ids if work.startswith("tlg")), f"vulgata.{book.code.lower()}")
    description = Description(
        f"urn:cts:latinLit:{work}.clementine",
        titles=["Ezra"] if book.code == "EZR" else [],
        book=book.code,
        numbering=Numbering.VULGATE,
        edition="Clementine Vulgate",
        licence="Public domain",
    )
    return draft_from_rows(description, rows, options, omissions)
