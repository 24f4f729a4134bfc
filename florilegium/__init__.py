"""A text and citation store on Neo4j for scholars of ancient Greek.

The public names are listed in `__init__.pyi`, and each is imported when it is first used.
"""

import lazy_loader

from florilegium.reports.notebook.shell import show_results as _show_results

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

_show_results()
