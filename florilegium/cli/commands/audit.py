"""Auditing an edition's references."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import (
    ForceOption,
    Format,
    FormatOption,
    console,
    messages,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.schema.reference import Numbering

app = typer.Typer()


@app.command()
def audit(
    within: Annotated[list[str], typer.Option("--in", metavar="SELECTION", help="The editions to check.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="SELECTION", help="The sources. By default, the Bible and every work that is cited."),
    ] = None,
    min_score: Annotated[float, typer.Option(min=0, max=1, help="The least score of a missed quotation.")] = 0.9,
    numbering: Annotated[Numbering | None, typer.Option(help="The numbering of the editors' markup.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write all findings as CSV or XLSX.")] = None,
    force: ForceOption = False,
    limit: Annotated[int, typer.Option(min=0, help="How many findings to show, or 0 for all. JSON has all.")] = 30,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Find references whose words fit another verse much better, and quotations that the editors missed."""
    from florilegium.api.checks.audit import audit
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.checks.audit import audit_summary, finding_panels, write_audit
    from florilegium.reports.tables import table_format

    if output:
        table_format(output)
    with opened_store(style) as store:
        file = OutputFile(output, store, force) if output else None
        with progress_bar() as progress:
            result = audit(store, within, against, min_score=min_score, numbering=numbering, progress=progress)
        if format is Format.JSON:
            print_json(result)
        else:
            shown = result.findings[: limit or None]
            for panel in finding_panels(store, shown):
                console.print(panel)
            console.print(audit_summary(result))
            if len(shown) < len(result.findings):
                console.print(f"Showing {len(shown):,} of {len(result.findings):,}; --limit 0 shows all.")
        if file:
            write_audit(result, file)
            messages.print(f"Wrote {output}.")
