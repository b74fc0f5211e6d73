"""Spreadsheets in the xlsx format."""

import io
import zipfile
from collections.abc import Iterator, Sequence

import fastexcel
import polars as pl

from glofin_graph.readers import streams
from glofin_graph.readers.headers import HEADER_ROWS, Column, best_row, fit, locate
from glofin_graph.readers.reading import Source


def read_sheet(source: Source, columns: Sequence[Column]) -> Iterator[pl.DataFrame]:
    """The sheet that the user named, or else the first of those that have most of the columns."""
    try:
        book = _open(source)
        names = [name for name in book.sheet_names if (source.options.sheet or name).lower() == name.lower()]
        if not names:
            raise source.error(f"it has no sheet {source.options.sheet!r}. Give --sheet one of {book.sheet_names}.")
        sheets = [book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars() for name in names]
    except (fastexcel.FastExcelError, zipfile.BadZipFile) as error:
        raise source.error("it is not a whole xlsx workbook. Save it again as xlsx, or give --format.") from error
    headed = [(sheet, *best_row(sheet.head(HEADER_ROWS).rows(), columns)) for sheet in sheets]
    sheet, index, header = max(headed, key=lambda found: fit(found[2], columns))
    positions = locate(source, header, columns, index + 1)
    cells = {name: pl.nth(at) for name, at in positions.items()}
    yield sheet.select(line=pl.int_range(1, sheet.height + 1), **cells).slice(index + 1)


def _open(source: Source) -> fastexcel.ExcelReader:
    content = b"".join(streams.raw_chunks(source))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        streams.check_expansion(source, sum(member.file_size for member in archive.infolist()))
    return fastexcel.read_excel(content)
