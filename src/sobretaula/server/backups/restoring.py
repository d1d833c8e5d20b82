"""Putting a backup in a database's place, and keeping what was there."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour import restored
from sobretaula.parlour.storage import opening, sqlite_files
from sobretaula.parlour.storage.sqlite_files import index_of, log_of
from sobretaula.server.backups import copying, database_lock, drafts
from sobretaula.server.backups.folder import Backups, give_to_owner_of


def restore(file: Path, target: URL) -> Path | None:
    """Make `target`, which nothing has open, hold what `file` does. Gives where the old went."""
    path = opening.file_of(target)
    if path and path.exists() and file.samefile(path):
        raise ConflictError(Message("database.same", name=str(file)))
    file.open("rb").close()  # A mistake in its name is not the database's.
    with (
        opening.explained("database.cannot_restore", opening.describe(target)),
        drafts.draft_in(draft_folder(target)) as draft,
    ):
        copy_files(file, draft)
        restored.prepare(draft, str(file))
        return install(draft, target)


def draft_folder(target: URL) -> Path:
    """On the database's own disk, so that a draft takes its place in one step."""
    folder = Backups(target).folder.parent
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def copy_files(file: Path, draft: Path) -> None:
    """With its log, if someone copied a database by hand."""
    shutil.copyfile(file, draft)
    if log_of(file).exists():
        shutil.copyfile(log_of(file), log_of(draft))


def install(draft: Path, target: URL) -> Path | None:
    """Put a prepared draft in the database's place. A kill leaves either the old or the new."""
    path = opening.file_of(target)
    if path is None:
        return _install_in_postgresql(draft, target)
    kept = None if sqlite_files.is_missing(path) else _keep(path, Backups(target))
    _make_safe(draft, target, kept)
    give_to_owner_of(path if path.exists() else path.parent, draft)
    put_in_place(draft, path)
    return kept


def restore_in_place(path: Path, target: URL) -> None:
    """For a backup that someone has put where the database was. It is not open, and has no log."""
    with drafts.draft_in(path.parent) as draft:
        shutil.copyfile(path, draft)
        restored.prepare(draft, str(path))
        _make_safe(draft, target, None)
        put_in_place(draft, path)


def tell_restored(kept: Path | None) -> Message:
    if kept is None:
        return Message("database.restored")
    return Message("database.restored_over", kept=str(kept))


def set_log_aside(path: Path, backups: Backups) -> Path:
    """Take away the log of a database that has been copied over, and give where it went."""
    kept = log_of(backups.new_file("damaged"))
    shutil.move(log_of(path), kept)
    index_of(path).unlink(missing_ok=True)
    return kept


def put_in_place(draft: Path, path: Path) -> None:
    log_of(path).unlink(missing_ok=True)
    index_of(path).unlink(missing_ok=True)
    drafts.publish(draft, path)


def _make_safe(draft: Path, target: URL, replaced: Path | None) -> None:
    later = [replaced, *(backup.file for backup in Backups(target).newest_first())]
    asyncio.run(restored.make_safe(opening.url_of(draft), filter(None, later)))


def _keep(path: Path, backups: Backups) -> Path:
    """A checked backup of the database; or, if it is damaged, its files as they are."""
    try:
        opening.check_file(path, str(path))
        sqlite_files.check(path)
    except UnavailableError:
        return _keep_damaged(path, backups)
    _fold_log(path)
    kept = backups.new_file("replaced")
    copying.back_up(opening.url_of(path), kept)
    give_to_owner_of(path, kept)
    return kept


def _keep_damaged(path: Path, backups: Backups) -> Path:
    kept = backups.new_file("damaged")
    with drafts.draft_in(backups.folder) as draft:
        copy_files(path, draft)
        if log_of(draft).exists():
            log_of(draft).chmod(0o600)
            drafts.publish(log_of(draft), log_of(kept))
        drafts.publish(draft, kept)
    return kept


def _fold_log(path: Path) -> None:
    """Leave the database whole without its log. SQLite refuses while any program has it open."""
    try:
        with closing(sqlite3.connect(path, timeout=sqlite_files.PATIENCE)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise database_lock.InUseError(str(path)) from None
        raise


def _install_in_postgresql(draft: Path, target: URL) -> Path | None:
    engine = opening.open_engine(target)
    try:
        with engine.connect() as connection:
            database_lock.check_alone(connection)
            kept = None if copying.is_empty(connection) else Backups(target).new_file("replaced")
    finally:
        engine.dispose()
    if kept:
        copying.back_up(target, kept)
    _make_safe(draft, target, kept)
    copying.copy(opening.url_of(draft), target, replace=True)
    return kept
