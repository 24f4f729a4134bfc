"""The whole path on texts that are installed with Florilegium."""

from florilegium.api.quotations.detection import detect
from florilegium.api.quotations.listing import CitedQuotation, quotations
from florilegium.api.texts.loading import LoadReport, load
from florilegium.api.texts.passages import Excerpt, resolver, show
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.samples import demo_paths, quis_dives_path
from florilegium.schema.errors import RefusedError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.value import Value
from florilegium.store.connection import Store

COLLECTION = "demo"
REFERENCE = "Quis Dives.17.1.4.8-5.2"


class Demo(Value):
    load: LoadReport
    reference: str
    excerpt: Excerpt
    quotations: tuple[CitedQuotation, ...]


def demo(store: Store, *, progress: Progress = silent) -> Demo:
    """Load the New Testament and a sample of Clement, resolve a reference, and find the sample's quotations."""
    # Its own URNs, because a user's copy of MorphGNT may be of another release.
    options = ReadOptions(version=COLLECTION)
    report = load(store, demo_paths(), collection=COLLECTION, options=options, progress=progress)
    for failure in report.failures:
        raise RefusedError(f"The demo cannot load {failure.file}: {failure.message}")
    sample = next(each.urn for each in report.documents if each.file == str(quis_dives_path()))
    # Beside a full edition, the sample is not the one that the title names.
    alone = len(resolver(store).editions_of(sample)) == 1
    reference = REFERENCE if alone else f"[{COLLECTION}] {REFERENCE}"
    excerpt = show(store, reference)
    detect(store, sample, [each.urn for each in report.documents if each.urn != sample], progress=progress)
    return Demo(load=report, reference=reference, excerpt=excerpt, quotations=tuple(quotations(store, sample)))
