"""Paths → documents of any format, without their markup."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from glofin_graph.errors import InputError, UsageError
from glofin_graph.readers import streams
from glofin_graph.readers.documents.lines import plain_blocks
from glofin_graph.readers.source import Source
from glofin_graph.text.blocks import Block, Document

MARKED_UP = {
    **dict.fromkeys([".md", ".markdown", ".mdx"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **{".pdf": "pdf", ".docx": "docx"},
}
FORMATS = {**MARKED_UP, **dict.fromkeys([".txt", ".text"], "text"), **dict.fromkeys([".jsonl", ".ndjson"], "jsonl")}


def find_documents(paths: Sequence[Path], formats: Mapping[str, str] = FORMATS) -> tuple[list[Path], list[Path]]:
    """The files of documents, each once, and the other files that the folders hold. Hidden files are neither."""
    if not paths:
        raise UsageError("Give at least one file or folder of documents.")
    extensions = f"Documents end in {', '.join(formats)}, perhaps with .gz or .bz2"
    files: dict[Path, Path] = {}
    others = []
    for path in paths:
        if path.is_dir():
            held = [file for file in sorted(path.rglob("*")) if file.is_file() and not _hidden(file.relative_to(path))]
            wanted = [file for file in held if format_of(file, formats)]
            others += [file for file in held if not format_of(file, formats)]
            if not wanted:
                raise InputError(path, f"this folder holds no documents. {extensions}.")
        elif not path.exists():
            raise InputError(path, "there is no such file or folder. Check the path.")
        elif not format_of(path, formats):
            raise InputError(path, f"the extension names no format. {extensions}: rename or convert the file.")
        else:
            wanted = [path]
        for file in wanted:
            files.setdefault(file.resolve(), file)
    return list(files.values()), others


def format_of(path: Path, formats: Mapping[str, str] = FORMATS) -> str:
    return formats.get(streams.plain_name(path).suffix, "")


def read_texts(source: Source, *, lenient: bool = False) -> Iterator[Document]:
    """The file's one document, or one for each line of JSON. A scanned or broken file raises InputError.

    So does a bad line, unless reading is `lenient`: then it is among the source's `skipped`.
    """
    name = source.path.as_posix()
    if source.format == "jsonl":
        for number, line in streams.lines(source):
            try:
                yield from [_record(source, number, line)] if line.strip() else []
            except InputError as error:
                if not lenient:
                    raise
                source.skip(error.problem, number)
    elif source.format == "text":
        text = _decoded(source)
        yield Document(name, plain_blocks(text), plain=text)
    else:
        yield Document(name, _blocks(source))


def _hidden(path: Path) -> bool:
    """Word keeps a file named ~$… beside each open document."""
    return any(part.startswith((".", "~$")) for part in path.parts)


def _decoded(source: Source) -> str:
    return "\n".join(streams.lines_of(source, b"".join(streams.chunks(source)) + b"\n", 1))


def _blocks(source: Source) -> list[Block]:
    from glofin_graph.readers.documents import markup, pdf

    if source.format == "markdown":
        return markup.markdown_blocks("\n".join(line for _, line in streams.lines(source)))
    content = b"".join(streams.raw_chunks(source))
    if source.format == "html":
        blocks = markup.html_blocks(content if source.options.encoding == "utf-8" else _decoded(source))
        if any("\ufffd" in block.text for block in blocks) and "\ufffd".encode() not in content:
            raise streams.wrong_encoding(source)
        return blocks
    return pdf.pdf_blocks(source, content) if source.format == "pdf" else markup.word_blocks(source, content)


def _record(source: Source, number: int, line: str) -> Document:
    example = 'Each line must be one object, such as {"id": "a1", "text": "The Mets won."}.'
    try:
        record = json.loads(line)
        fields = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
        title = str(fields.get("title") or "")  # what could be parsed may still nest too deep to print
    except ValueError, RecursionError:
        raise source.error(f"this is not JSON. {example}", number) from None
    text, given = fields.get("text"), fields.get("id")
    if not isinstance(text, str):
        raise source.error(f'there is no "text" here. {example}', number)
    if isinstance(given, dict | list):
        raise source.error(f'"id" must be text or a number. {example}', number)
    name = "" if given is None else str(given).strip()
    # JSON can spell half a surrogate pair, which nothing downstream accepts. One character stands in for it.
    name, text, title = (value.encode(errors="replace").decode() for value in (name, text, title))
    place = f"line {number} ({name})" if name else f"line {number}"
    heading = [Block("heading", " ".join(title.split()), place)] if title.strip() else []
    blocks = heading + plain_blocks(text, place)
    return Document(name or f"{source.path.as_posix()}:{number}", blocks, number, text, name.rpartition("/")[2])
