"""The report for any result: the console's own where it needs no store, and otherwise a table of its fields."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Column, Table
from rich.text import Text

import florilegium as fl
from florilegium.reports.admin.server import status_table
from florilegium.reports.authorship import cluster, evaluation, impostors, models, rolling, score, study, sweep, verify
from florilegium.reports.checks.audit import audit_summary
from florilegium.reports.checks.comparison import comparison_tables
from florilegium.reports.checks.evaluation import evaluation_tables
from florilegium.reports.checks.readings import readings_tables
from florilegium.reports.notebook.wording import marked_wording, quotation_view
from florilegium.reports.quotations.apparatus import apparatus_text
from florilegium.reports.quotations.decisions import decision_table
from florilegium.reports.quotations.importing import import_summary, problem_lines
from florilegium.reports.quotations.index import index_text
from florilegium.reports.quotations.lexicon import lexicon_table
from florilegium.reports.texts import catalogue, fetching, loading, passages, search, tagging
from florilegium.schema.passage import Passage
from florilegium.schema.value import Value

MOST_ITEMS = 50
_WIDTH = 100

Report = Callable[[Any], RenderableType | Iterator[RenderableType]]

_OF_ONE: Mapping[type, Report] = {
    fl.Accuracy: tagging.accuracy_line,
    fl.Apparatus: lambda apparatus: _as_laid_out(Text(apparatus_text(apparatus))),
    fl.Ascription: impostors.ascription_report,
    fl.Assessment: evaluation.assessment_tables,
    fl.Audit: lambda audit: Group(view(audit.findings), audit_summary(audit)),
    fl.Baselines: impostors.baselines_report,
    fl.CitedQuotation: quotation_view,
    fl.Clustering: lambda clustering: _as_laid_out(cluster.clustering_report(clustering)),
    fl.Comparison: lambda comparison: comparison_tables(None, comparison),
    fl.Concordance: lambda concordance: _as_laid_out(search.concordance_view(concordance, _WIDTH)),
    fl.Evaluation: evaluation_tables,
    fl.Excerpt: passages.excerpt_view,
    fl.ImportReport: lambda report: Group(import_summary(report), problem_lines(report.problems)),
    fl.ImpostorsTable: impostors.scores_report,
    fl.ImpostorsVerdict: impostors.verdict_report,
    fl.Lexicon: lexicon_table,
    fl.LoadReport: lambda report: Group(loading.load_summary(report), loading.failures(report)),
    fl.Preview: lambda preview: Group(loading.preview_summary(preview), loading.failures(preview)),
    fl.Query: lambda query: _as_laid_out(Text(query.pasteable)),
    fl.Quotation: quotation_view,
    fl.Readings: readings_tables,
    fl.RollingStyle: rolling.rolling_report,
    fl.SavedModel: models.saved_report,
    fl.ScriptureIndex: lambda index: _as_laid_out(Text(index_text(index))),
    fl.ServerStatus: status_table,
    fl.Study: study.study_tables,
    fl.StyleScores: score.scores_report,
    fl.StyleVerdict: verify.style_verdict_report,
    fl.TrainedTagger: tagging.training_summary,
}
_OF_A_LIST: Mapping[type, Report] = {
    fl.Corpus: fetching.corpus_table,
    fl.Decision: decision_table,
    fl.Edition: catalogue.edition_table,
    fl.Neighbour: score.neighbours_report,
    fl.SavedModel: models.models_table,
    fl.SchemeChoice: catalogue.scheme_table,
    fl.SweepRun: sweep.sweep_tables,
    fl.TaggedPassage: tagging.tagged_texts,
    fl.UnmaskingCurve: impostors.unmasking_report,
}


def view(result: object) -> RenderableType:
    match result:
        case Value() if type(result) in _OF_ONE:
            return _whole(_OF_ONE[type(result)](result))
        case Value():
            return _named(_fields(result) or dict(result))
        case Mapping():
            return _named(result)
        case list() | tuple() if result and all(isinstance(item, Value | Mapping) for item in result):
            return _listed(result)
        case list() | tuple():
            return Text(", ".join(_written(item) for item in result[:MOST_ITEMS]) + _rest(result, " … "))
        case Text():
            return result
    return Text(_written(result))


def _listed(items: Sequence[Any]) -> RenderableType:
    kinds = set(map(type, items))
    if len(kinds) == 1 and (report := _OF_A_LIST.get(type(items[0]))):
        return _whole(report(items))
    shown = items[:MOST_ITEMS]
    if len(kinds) > 1 or kinds <= _OF_ONE.keys():
        return Group(*map(view, shown), _rest(items))
    rows = [_fields(item) or dict(item) if isinstance(item, Value) else item for item in shown]
    names = list(dict.fromkeys(name for row in rows for name in row))
    table = Table(*(Column(_label(name)) for name in names))
    for row in rows:
        table.add_row(*(view(row.get(name)) for name in names))
    return Group(table, _rest(items))


def _named(fields: Mapping[Any, object]) -> Table:
    table = Table.grid(Column(), Column())
    for name, value in fields.items():
        table.add_row(_label(name), view(value))
    return table


def _fields(value: Value) -> dict[str, object]:
    """Those for people. Offsets are left out, and an alignment is shown by marking the words."""
    fields = dict(value)
    pairs = fields.pop("alignment", ())
    for index, side in enumerate(("quoting", "source")):
        if isinstance(passage := fields.get(side), Passage) and (wording := fields.get(f"{side}_text")):
            fields[f"{side}_text"] = marked_wording(wording, passage, {pair[index] for pair in pairs})
    return {name: field for name, field in fields.items() if field not in (None, (), {}) and type(field) is not Passage}


def _label(name: object) -> Text:
    return Text(str(name).replace("_", " "), "bold")


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_written, value))})"
    return "" if value is None else str(value)


def _rest(items: Sequence[object], before: str = "") -> str:
    return f"{before}The first {MOST_ITEMS} of {len(items):,} are shown." if len(items) > MOST_ITEMS else ""


def _whole(report: RenderableType | Iterator[RenderableType]) -> RenderableType:
    return Group(*report) if isinstance(report, Iterator) else report


def _as_laid_out(report: RenderableType) -> RenderableType:
    """For a report that spaces align. A constrained one keeps the console's layout, in a fixed-width type."""
    return Constrain(report, _WIDTH)
