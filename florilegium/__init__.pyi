from .api.admin.backups import backup
from .api.admin.backups import restore
from .api.admin.browser import browser_url
from .api.admin.browser import query
from .api.admin.integrity import check
from .api.admin.server import server_status
from .api.admin.server import stop_server
from .api.authorship.attribution import impostors_attribute
from .api.authorship.attribution import impostors_baselines
from .api.authorship.attribution import impostors_unmask
from .api.authorship.cluster import authorship_cluster
from .api.authorship.evaluation import authorship_evaluate
from .api.authorship.impostors import impostors_score
from .api.authorship.impostors import impostors_verify
from .api.authorship.models import authorship_calibrate
from .api.authorship.models import authorship_models
from .api.authorship.models import authorship_train
from .api.authorship.rolling import authorship_rolling
from .api.authorship.score import authorship_neighbours
from .api.authorship.score import authorship_score
from .api.authorship.study import authorship_study
from .api.authorship.sweep import authorship_sweep
from .api.authorship.verify import authorship_verify
from .api.checks.audit import audit
from .api.checks.comparison import compare
from .api.checks.evaluation import evaluate
from .api.checks.readings import readings
from .api.outputs import OutputFile
from .api.quotations.apparatus import apparatus
from .api.quotations.decisions import annotate
from .api.quotations.decisions import history
from .api.quotations.decisions import rebound
from .api.quotations.decisions import reject
from .api.quotations.decisions import set_kind
from .api.quotations.decisions import undo
from .api.quotations.decisions import validate
from .api.quotations.detection import detect
from .api.quotations.differences import differences
from .api.quotations.entries import add
from .api.quotations.entries import dismiss
from .api.quotations.entries import entries
from .api.quotations.entries import join
from .api.quotations.entries import order_sources
from .api.quotations.entries import split
from .api.quotations.importing import import_list
from .api.quotations.importing import import_markup
from .api.quotations.index import scripture_index
from .api.quotations.lexicon import add_nonquote
from .api.quotations.lexicon import correct_lemma
from .api.quotations.lexicon import lexicon
from .api.quotations.lexicon import remove_correction
from .api.quotations.lexicon import remove_nonquote
from .api.quotations.listing import quotation
from .api.quotations.listing import quotations
from .api.quotations.marking import marked_tei
from .api.quotations.refinement import accept_bounds
from .api.quotations.refinement import propose
from .api.quotations.refinement import refine
from .api.quotations.refinement import set_bounds
from .api.quotations.review import Review
from .api.quotations.sharing import merge
from .api.quotations.sharing import share
from .api.quotations.suggestion import suggest
from .api.quotations.unsourced import unsourced
from .api.texts.catalogue import alias
from .api.texts.catalogue import correct
from .api.texts.catalogue import list_documents
from .api.texts.catalogue import prefer
from .api.texts.catalogue import remove
from .api.texts.demo import demo
from .api.texts.fetching import corpora
from .api.texts.fetching import fetch
from .api.texts.loading import load
from .api.texts.passages import compile_reference
from .api.texts.passages import resolver
from .api.texts.passages import show
from .api.texts.passages import show_all
from .api.texts.passages import subgraph
from .api.texts.preview import preview
from .api.texts.search import search
from .api.texts.settings import citation_settings
from .api.texts.settings import cite_by
from .api.texts.settings import set_style
from .api.texts.tagging import tagger_evaluate
from .api.texts.tagging import tagger_tag
from .api.texts.tagging import tagger_train
from .engine.detection.settings import Settings
from .loaders.options import ReadOptions
from .models.tagging import load_tagger
from .reports.checks.audit import audit_summary
from .reports.checks.audit import write_audit
from .reports.checks.comparison import write_comparison
from .reports.checks.evaluation_plot import plot_sweep
from .reports.checks.readings import write_readings
from .reports.notebook.display import to_html
from .reports.notebook.frames import dataframe
from .reports.quotations.exports import export
from .reports.quotations.listing import side_by_side
from .reports.quotations.publishing import export_apparatus
from .reports.quotations.publishing import export_index
from .schema.errors import ConflictError
from .schema.errors import FlorilegiumError
from .schema.errors import InputError
from .schema.errors import RefusedError
from .schema.errors import StoreError
from .schema.errors import UnresolvedError
from .schema.impostors import Method
from .schema.reference import CitationStyle
from .schema.reference import Numbering
from .schema.style import Network
from .store.address import Address
from .store.connection import Store
from .store.connection import connect
from .schema.backup import Contents
from .schema.backup import Restored
from .api.admin.integrity import StoreFault
from .api.admin.server import ServerStatus
from .api.authorship.attribution import Candidate
from .api.authorship.attribution import Ascription
from .schema.impostors import Measure
from .schema.impostors import Unit
from .api.authorship.attribution import Baselines
from .api.authorship.attribution import UnmaskingCurve
from .models.style.dendrogram import Branch
from .schema.distance import ClusterMeasure
from .api.authorship.cluster import Clustering
from .api.authorship.evaluation import Assessment
from .schema.style import Part
from .models.style.assessment import PartAssessment
from .models.style.assessment import Claim
from .api.authorship.impostors import ImpostorsTable
from .api.authorship.impostors import ImpostorsVerdict
from .api.authorship.models import SavedModel
from .models.style.model import Card
from .schema.distance import Distance
from .schema.style import Mining
from .api.authorship.rolling import RollingStyle
from .api.authorship.rolling import Position
from .schema.passage import Passage
from .api.authorship.score import Neighbour
from .schema.spans import Span
from .api.authorship.score import StyleScores
from .api.authorship.study import GroupVerdict
from .schema.style import Standing
from .api.authorship.study import Study
from .models.style.groups import Pairing
from .models.style.groups import Controls
from .api.authorship.sweep import SweepRun
from .models.style.evidence import Feature
from .schema.style import Answer
from .models.style.verification import Direction
from .schema.style import Basis
from .api.authorship.verify import Control
from .api.authorship.verify import StyleVerdict
from .api.checks.audit import Finding
from .api.checks.audit import Audit
from .engine.audit import Fault
from .api.checks.comparison import Comparison
from .api.checks.comparison import CollatedRow
from .api.checks.comparison import Witness
from .api.checks.comparison import Version
from .schema.quotation import State
from .engine.comparison import Agreement
from .engine.evaluation.ceiling import Ceiling
from .engine.evaluation.ceiling import Counted
from .api.checks.evaluation import Evaluation
from .engine.detection.settings import StopWords
from .engine.detection.settings import Processing
from .engine.detection.settings import Nonquotes
from .engine.evaluation.metrics import Scores
from .api.checks.evaluation import Trial
from .engine.detection.settings import Granularity
from .engine.detection.settings import Sources
from .engine.detection.settings import Similarity
from .engine.detection.settings import Tolerance
from .engine.detection.settings import Order
from .engine.detection.settings import Marks
from .engine.evaluation.breakdown import Recall
from .api.checks.readings import Attestation
from .api.checks.readings import Readings
from .api.checks.readings import VariantPlace
from .api.quotations.apparatus import ApparatusSource
from .api.quotations.apparatus import ApparatusSection
from .api.quotations.publishing import Conventions
from .api.quotations.apparatus import ApparatusWork
from .api.quotations.apparatus import ApparatusEntry
from .api.quotations.apparatus import Apparatus
from .schema.quotation import Action
from .schema.quotation import Decision
from .schema.quotation import Quotation
from .schema.quotation import Reuse
from .schema.quotation import Origin
from .schema.quotation import Alternative
from .schema.quotation import Fragment
from .api.quotations.detection import SharedScripture
from .api.quotations.detection import Detection
from .api.quotations.listing import CitedQuotation
from .api.quotations.differences import Difference
from .api.quotations.entries import Entry
from .api.quotations.importing import ImportReport
from .api.quotations.importing import Problem
from .api.quotations.index import ScriptureIndex
from .api.quotations.index import IndexBook
from .api.quotations.index import IndexEntry
from .api.quotations.index import Locus
from .schema.lexicon import Nonquote
from .schema.lexicon import LemmaCorrection
from .schema.lexicon import Lexicon
from .api.quotations.refinement import Proposal
from .api.quotations.refinement import Refinement
from .api.quotations.suggestion import Suggestion
from .api.quotations.unsourced import Unsourced
from .schema.document import Attribution
from .schema.document import Edition
from .api.texts.catalogue import Removal
from .api.texts.passages import Line
from .api.texts.loading import Remark
from .loaders.omissions import LeftOut
from .loaders.omissions import Omission
from .api.texts.demo import Demo
from .loaders.omissions import Omitted
from .api.texts.loading import LoadReport
from .api.texts.loading import Outcome
from .api.texts.loading import Loaded
from .api.texts.passages import Excerpt
from .loaders.corpora import Corpus
from .queries.compiler import Query
from .engine.references.resolver import Resolver
from .api.texts.preview import Preview
from .api.texts.preview import DocumentPreview
from .api.texts.preview import UnitPreview
from .api.texts.search import Hit
from .api.texts.search import Concordance
from .schema.settings import OwnStyle
from .schema.settings import CitationSettings
from .api.texts.settings import SchemeChoice
from .models.tagging.annotated import Accuracy
from .api.texts.tagging import TaggedPassage
from .api.texts.tagging import TrainedTagger
from .models.tagging import Tagger

__all__ = [
    "backup",
    "restore",
    "browser_url",
    "query",
    "check",
    "server_status",
    "stop_server",
    "impostors_attribute",
    "impostors_baselines",
    "impostors_unmask",
    "authorship_cluster",
    "authorship_evaluate",
    "impostors_score",
    "impostors_verify",
    "authorship_calibrate",
    "authorship_models",
    "authorship_train",
    "authorship_rolling",
    "authorship_neighbours",
    "authorship_score",
    "authorship_study",
    "authorship_sweep",
    "authorship_verify",
    "audit",
    "compare",
    "evaluate",
    "readings",
    "OutputFile",
    "apparatus",
    "annotate",
    "history",
    "rebound",
    "reject",
    "set_kind",
    "undo",
    "validate",
    "detect",
    "differences",
    "add",
    "dismiss",
    "entries",
    "join",
    "order_sources",
    "split",
    "import_list",
    "import_markup",
    "scripture_index",
    "add_nonquote",
    "correct_lemma",
    "lexicon",
    "remove_correction",
    "remove_nonquote",
    "quotation",
    "quotations",
    "marked_tei",
    "accept_bounds",
    "propose",
    "refine",
    "set_bounds",
    "Review",
    "merge",
    "share",
    "suggest",
    "unsourced",
    "alias",
    "correct",
    "list_documents",
    "prefer",
    "remove",
    "demo",
    "corpora",
    "fetch",
    "load",
    "compile_reference",
    "resolver",
    "show",
    "show_all",
    "subgraph",
    "preview",
    "search",
    "citation_settings",
    "cite_by",
    "set_style",
    "tagger_evaluate",
    "tagger_tag",
    "tagger_train",
    "Settings",
    "ReadOptions",
    "load_tagger",
    "audit_summary",
    "write_audit",
    "write_comparison",
    "plot_sweep",
    "write_readings",
    "to_html",
    "dataframe",
    "export",
    "side_by_side",
    "export_apparatus",
    "export_index",
    "ConflictError",
    "FlorilegiumError",
    "InputError",
    "RefusedError",
    "StoreError",
    "UnresolvedError",
    "Method",
    "CitationStyle",
    "Numbering",
    "Network",
    "Address",
    "Store",
    "connect",
    "Contents",
    "Restored",
    "StoreFault",
    "ServerStatus",
    "Candidate",
    "Ascription",
    "Measure",
    "Unit",
    "Baselines",
    "UnmaskingCurve",
    "Branch",
    "ClusterMeasure",
    "Clustering",
    "Assessment",
    "Part",
    "PartAssessment",
    "Claim",
    "ImpostorsTable",
    "ImpostorsVerdict",
    "SavedModel",
    "Card",
    "Distance",
    "Mining",
    "RollingStyle",
    "Position",
    "Passage",
    "Neighbour",
    "Span",
    "StyleScores",
    "GroupVerdict",
    "Standing",
    "Study",
    "Pairing",
    "Controls",
    "SweepRun",
    "Feature",
    "Answer",
    "Direction",
    "Basis",
    "Control",
    "StyleVerdict",
    "Finding",
    "Audit",
    "Fault",
    "Comparison",
    "CollatedRow",
    "Witness",
    "Version",
    "State",
    "Agreement",
    "Ceiling",
    "Counted",
    "Evaluation",
    "StopWords",
    "Processing",
    "Nonquotes",
    "Scores",
    "Trial",
    "Granularity",
    "Sources",
    "Similarity",
    "Tolerance",
    "Order",
    "Marks",
    "Recall",
    "Attestation",
    "Readings",
    "VariantPlace",
    "ApparatusSource",
    "ApparatusSection",
    "Conventions",
    "ApparatusWork",
    "ApparatusEntry",
    "Apparatus",
    "Action",
    "Decision",
    "Quotation",
    "Reuse",
    "Origin",
    "Alternative",
    "Fragment",
    "SharedScripture",
    "Detection",
    "CitedQuotation",
    "Difference",
    "Entry",
    "ImportReport",
    "Problem",
    "ScriptureIndex",
    "IndexBook",
    "IndexEntry",
    "Locus",
    "Nonquote",
    "LemmaCorrection",
    "Lexicon",
    "Proposal",
    "Refinement",
    "Suggestion",
    "Unsourced",
    "Attribution",
    "Edition",
    "Removal",
    "Line",
    "Remark",
    "LeftOut",
    "Omission",
    "Demo",
    "Omitted",
    "LoadReport",
    "Outcome",
    "Loaded",
    "Excerpt",
    "Corpus",
    "Query",
    "Resolver",
    "Preview",
    "DocumentPreview",
    "UnitPreview",
    "Hit",
    "Concordance",
    "OwnStyle",
    "CitationSettings",
    "SchemeChoice",
    "Accuracy",
    "TaggedPassage",
    "TrainedTagger",
    "Tagger",
]
