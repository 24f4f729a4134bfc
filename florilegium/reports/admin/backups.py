"""What a backup or a colleague's file holds, and what it added to the store."""

from rich.text import Text

from florilegium.schema.backup import Contents, Restored

_REMARKS = {
    "joined": "Joined with quotations that the store had: {:,}.",
    "disputed": "Disputed: {:,}. They are in no index until you settle them: `florilegium review --state disputed`.",
    "lost": "Flagged as lost: {:,}. They get their words when the editions that they point into are loaded.",
}


def contents_summary(heading: str, contents: Contents) -> Text:
    lines = [f"{heading}: {', '.join(f'{name} {getattr(contents, name):,}' for name in Contents.model_fields)}."]
    if isinstance(contents, Restored):
        lines += [remark.format(count) for name, remark in _REMARKS.items() if (count := getattr(contents, name))]
    return Text("\n".join(lines))
