"""One file that carries a table and every record to another browser."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from pannine.play.table import Table
from pannine.rules.errors import InputError
from pannine.rules.fields import Field
from pannine.rules.language import tr
from pannine.storage.records import CAPS, Record
from pannine.storage.saves.loading import parse_save, read_table
from pannine.storage.saves.saving import dump

MAX_EXPORT_BYTES = 12_000_000  # more than a browser's storage holds


class Export(NamedTuple):
    """What a file holds."""

    table: Table
    records: list[Record]


def write_export(table: Table, records: Iterable[Record]) -> str:
    """A save, with the records beside its other fields."""
    written = [record.written() for record in records]
    return json.dumps(json.loads(dump(table)) | {"records": written}, separators=(",", ":"))


def require_export_size(size: int) -> None:
    """Refuse, unread, what is too large to be an export."""
    if size > MAX_EXPORT_BYTES:
        raise InputError(
            tr(
                "It is too large to be a save: the limit is {most} bytes.",
                most=f"{MAX_EXPORT_BYTES:,}",
            )
        )


def read_export(content: bytes) -> Export:
    """Whole or not at all, in whichever Unicode encoding an editor left it."""
    require_export_size(len(content))
    try:
        saved = parse_save(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise InputError(tr("It is not a Pan Nine save: it is not text.")) from None
    table = read_table(saved)
    if (
        not all(seat.game.built_in and not seat.game.added for seat in table.seats.values())
        or table.plan
    ):
        raise InputError(tr("It holds a designer's game, which is played only from its own link."))
    try:
        return Export(table, [Record.read(record) for record in _records(saved)])
    except InputError as fault:
        raise InputError(tr("It is damaged: {cause}", cause=fault)) from None


def _records(saved: Field) -> list[Field]:
    # A conflict may take a shelf a little past its cap.
    return saved["records"].items(2 * sum(CAPS.values())) if "records" in saved.members() else []
