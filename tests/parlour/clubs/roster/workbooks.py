"""Workbooks for the tests: as a spreadsheet saves them, and written by hand."""

import io
import zipfile

import openpyxl


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()


def edited(book, part, old, new, count=-1):
    """The workbook with some of the XML of one part replaced."""
    with zipfile.ZipFile(io.BytesIO(book)) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    assert old in parts.setdefault(part, "")
    return zipped(parts | {part: parts[part].replace(old, new, count)})
