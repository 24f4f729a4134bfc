from .api.admin.backups import backup, restore
from .api.admin.browser import browser_url, query
from .api.admin.integrity import check
from .api.admin.server import server_status, stop_server
from .api.authorship.attribution import impostors_attribute, impostors_baselines, impostors_unmask
from .api.authorship.evaluation import authorship_evaluate
from .api.authorship.impostors import impostors_score, impostors_verify
from .api.authorship.models import authorship_calibrate, authorship_models, authorship_train
from .api.authorship.rolling import authorship_rolling
from .api.authorship.score import authorship_neighbours, authorship_score
from .api.authorship.study import authorship_study
from .api.authorship.sweep import authorship_sweep
from .api.authorship.verify import authorship_verify
from .api.checks.audit import audit
from .api.checks.comparison import compare
from .api.checks.evaluation import evaluate
from .api.outputs import OutputFile
from .api.quotations.decisions import annotate, history, rebound, reject, set_kind, undo, validate
from .api.quotations.detection import detect
from .api.quotations.entries import add, dismiss, entries, join, order_sources, split
from .api.quotations.importing import import_list, import_markup
from .api.quotations.index import scripture_index
from .api.quotations.lexicon import add_nonquote, correct_lemma, lexicon, remove_correction, remove_nonquote
from .api.quotations.listing import quotation, quotations
from .api.quotations.marking import marked_tei
from .api.quotations.refinement import accept_bounds, propose, refine, set_bounds
from .api.quotations.review import Review
from .api.quotations.sharing import merge, share
from .api.quotations.suggestion import suggest
from .api.quotations.unsourced import unsourced
from .api.texts.catalogue import alias, correct, list_documents, prefer, remove
from .api.texts.demo import demo
from .api.texts.fetching import corpora, fetch
from .api.texts.loading import load
from .api.texts.passages import compile_reference, resolver, show, subgraph
from .api.texts.search import search
from .api.texts.tagging import tagger_evaluate, tagger_tag, tagger_train
from .engine.detection.settings import Settings
from .loaders.options import ReadOptions
from .models.tagging import load_tagger
from .reports.checks.audit import audit_summary, write_audit
from .reports.checks.evaluation_plot import plot_sweep
from .reports.quotations.exports import export, export_index
from .reports.quotations.listing import side_by_side
from .schema.document import Edition
from .schema.errors import ConflictError, FlorilegiumError, InputError, RefusedError, StoreError, UnresolvedError
from .schema.passage import Passage
from .schema.quotation import Quotation, State
from .schema.spans import Span
from .store.address import Address
from .store.connection import Store, connect

__all__ = [
    "Address",
    "ConflictError",
    "Edition",
    "FlorilegiumError",
    "InputError",
    "OutputFile",
    "Passage",
    "Quotation",
    "ReadOptions",
    "RefusedError",
    "Review",
    "Settings",
    "Span",
    "State",
    "Store",
    "StoreError",
    "UnresolvedError",
    "accept_bounds",
    "add",
    "add_nonquote",
    "alias",
    "annotate",
    "audit",
    "audit_summary",
    "authorship_calibrate",
    "authorship_evaluate",
    "authorship_models",
    "authorship_neighbours",
    "authorship_rolling",
    "authorship_score",
    "authorship_study",
    "authorship_sweep",
    "authorship_train",
    "authorship_verify",
    "backup",
    "browser_url",
    "check",
    "compare",
    "compile_reference",
    "connect",
    "corpora",
    "correct",
    "correct_lemma",
    "demo",
    "detect",
    "dismiss",
    "entries",
    "evaluate",
    "export",
    "export_index",
    "fetch",
    "history",
    "import_list",
    "import_markup",
    "impostors_attribute",
    "impostors_baselines",
    "impostors_score",
    "impostors_unmask",
    "impostors_verify",
    "join",
    "lexicon",
    "list_documents",
    "load",
    "load_tagger",
    "marked_tei",
    "merge",
    "order_sources",
    "plot_sweep",
    "prefer",
    "propose",
    "query",
    "quotation",
    "quotations",
    "rebound",
    "refine",
    "reject",
    "remove",
    "remove_correction",
    "remove_nonquote",
    "resolver",
    "restore",
    "scripture_index",
    "search",
    "server_status",
    "set_bounds",
    "set_kind",
    "share",
    "show",
    "side_by_side",
    "split",
    "stop_server",
    "subgraph",
    "suggest",
    "tagger_evaluate",
    "tagger_tag",
    "tagger_train",
    "undo",
    "unsourced",
    "validate",
    "write_audit",
]
