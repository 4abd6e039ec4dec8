"""The one way in which a file reaches the other files of its project."""

from __future__ import annotations

import errno
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from priorlint.workspace.files import MAX_FILE_BYTES, load, shown_path
from priorlint.workspace.git import git_root, is_ignored
from priorlint.workspace.listing import walk
from priorlint.workspace.source import Source

OUTSIDE = "it is outside the repository"
ABSOLUTE = re.compile(r"[/~\\]|\w+:")  # a path, on any system, or a URL

_URL = re.compile(r"\w\w+://")
_LARGEST_SEARCHED = 2**25  # bytes
_MOST_KEPT = 2**28  # characters of the project's text that are kept for the next search
_CONTEXT = 250  # characters kept on each side of a marker, which is room for any file's name
_IMPORT = re.compile(r"(?:from +(?>(?:\w*+\.)*)(\w*) +)?import +(\([^)]*|.*)")  # `from a.b import c` reads b, and not a
_PROJECT_MARKS = ("priorlint.toml", "pyproject.toml", "DESCRIPTION", "_quarto.yml", ".here")


class Workspace:
    """Reached as `code.workspace`, as in `code.workspace.open_named("data/d.csv", code.path)`.

    `buffers` are an editor's unsaved files, and `named` the paths that the user gave. With `tracked`, a search finds
    only the files that git tracks.
    """

    def __init__(
        self, buffers: Mapping[str, bytes] | None = None, named: Iterable[str] = (), *, tracked: bool = False
    ) -> None:
        self.tracked = tracked
        self.buffers = {os.path.realpath(path): content for path, content in (buffers or {}).items()}
        # To name a link, as the hook does when one is staged, is not to name the file behind it.
        self._named = [_resolved(path) for path in named]
        self._recordings: list[dict[str, Source | None]] = []
        self._roots: dict[str, str] = {}
        self._repositories_of: dict[str, list[str]] = {}
        self._files: dict[str, list[str]] = {}
        self._by_name: dict[str, dict[str, list[str]]] = {}
        self._importers: dict[tuple[str, tuple[str, ...]], dict[str, list[str]]] = {}
        self._links: dict[str, dict[str, str]] = {}
        self._is_link = cache(os.path.islink)
        self._texts: dict[str, str] = {}
        self._kept = 0
        self._ignored: dict[str, bool] = {}
        self._contexts: dict[tuple[str, tuple[str, ...], str], dict[str, str]] = {}

    def load(self, path: str, limit: int = MAX_FILE_BYTES) -> Source:
        """A file that the user gave, wherever it is. Raises OSError."""
        self._provide(path)
        content = self.buffers.get(os.path.realpath(path)) if self.buffers else None
        return Source(path, load(path, limit).content if content is None else content, self)

    def open(self, path: str, by: str) -> Source:
        """The file at `path`, for the file `by`. Raises OSError, whose `strerror` gives the reason."""
        source = None
        try:
            return (source := self.searched(path, by))
        finally:
            self._record(path, source)

    def searched(self, path: str, by: str) -> Source:
        """As `open`, for a file that may well have nothing to give. That does not make `by` one of its readers."""
        if not self.may_read(path, by):
            raise PermissionError(errno.EACCES, OUTSIDE)
        return self.load(path)

    def open_named(self, name: str, by: str, folders: Iterable[str] | None = None) -> Source:
        """The file that `by` calls `name`: see `find`. Raises OSError."""
        if path := self.find(name, by, folders):
            return self.open(path, by)
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))

    def find(self, name: str, by: str, folders: Iterable[str] | None = None) -> str | None:
        """The path of `name` in the first of `folders` that has it, by default those from `by` up to its project's."""
        if "\0" in name:
            return None
        for folder in self.folders_above(by) if folders is None else folders:
            path = Path(os.path.normpath(os.path.join(folder, name))).as_posix()
            self._provide(path)
            if os.path.isfile(path) or (self.buffers and os.path.realpath(path) in self.buffers):
                return path
            self._record(path, None)
        return None

    def may_read(self, path: str, by: str) -> bool:
        """A file in a repository reads nothing outside it, nor git's own files, unless the user named that."""
        if not (repositories := self._repositories(by)):
            return True
        real = Path(os.path.realpath(path))
        allowed = (folder for folder in (*repositories, *self._named) if real.is_relative_to(folder))
        return any(".git" not in real.relative_to(folder).parts for folder in allowed)

    def _repositories(self, path: str) -> list[str]:
        """The file's own, and the working directory's if that one is a submodule of it."""
        if (folder := os.path.dirname(path)) not in self._repositories_of:
            root, here = git_root(os.path.realpath(folder)), git_root(".")
            outer = [here] if root and here and Path(root).is_relative_to(here) else []
            self._repositories_of[folder] = [root, *outer] if root else []
        return self._repositories_of[folder]

    def root_of(self, path: str) -> str:
        """A file's project: its repository, or else the nearest folder with settings, or else where the run began."""
        folder = os.path.dirname(path) or "."
        if folder not in self._roots:
            root = git_root(folder) or self._unversioned_root(Path(os.path.abspath(folder)))
            self._roots[folder] = root if os.path.isabs(path) else shown_path(root)
        return self._roots[folder]

    def folders_above(self, path: str) -> list[str]:
        """From the file's own folder up to its project's: where a script is likely to be run from."""
        folder = os.path.dirname(path) or "."
        depth = len(Path(os.path.relpath(folder, self.root_of(path))).parts)
        above = (os.path.abspath(os.path.join(folder, *[".."] * steps)) for steps in range(depth + 1))
        return [each if os.path.isabs(path) else shown_path(each) for each in above]

    def files(self, near: str) -> list[str]:
        """The files of the project that the file `near` is in: tracked, untracked and not ignored, or not yet saved."""
        root = self.root_of(near)
        if root not in self._files:
            real = os.path.realpath(root)
            unsaved = (path for path in self.buffers if Path(path).is_relative_to(real) and not os.path.lexists(path))
            named = (os.path.normpath(os.path.join(root, os.path.relpath(path, real))) for path in unsaved)
            listed = list(walk(root, tracked=self.tracked))
            self._ignored |= dict.fromkeys(listed, False)  # which saves asking git about each
            self._files[root] = [*listed, *named]
        return self._files[root]

    def moved(self, name: str, by: str) -> str | None:
        """The project's one file that a path from another machine, or from another of its folders, ends in.

        `C:/me/Study/Data/d.csv` gives `data/d.csv` rather than `old/d.csv`. A file beside `by` needs only the name.
        """
        steps = [step for step in re.split(r"[/\\]", name.casefold()) if step not in ("", ".", "..")]
        tails: dict[str, int] = {}
        for path in self.namesakes(steps[-1], by) if steps and not _URL.match(name) else ():
            own = os.path.abspath(path).casefold().split(os.sep)
            tail = max(count for count in range(1, len(steps) + 1) if own[-count:] == steps[-count:])
            is_beside = os.path.dirname(path) == os.path.dirname(os.path.normpath(by))
            if tail == len(steps) or is_beside or ABSOLUTE.match(name):
                tails[path] = tail
        best = [path for path, tail in tails.items() if tail == max(tails.values())]
        return best[0] if len(best) == 1 else None

    def namesakes(self, name: str, near: str) -> list[str]:
        """The project's files of this name in any folder, whatever the case of its letters."""
        if (root := self.root_of(near)) not in self._by_name:
            self._by_name[root] = defaultdict(list)
            for path in self.files(near):
                self._by_name[root][os.path.basename(path).casefold()].append(path)
        return self._by_name[root].get(name.casefold(), [])

    def links_to(self, path: str) -> list[str]:
        """The project's other names for a file."""
        root, real = self.root_of(path), os.path.realpath(path)
        if root not in self._links:
            self._links[root] = {file: os.path.realpath(file) for file in self.files(path) if self._is_link(file)}
        return [link for link, target in self._links[root].items() if target == real]

    def ignores(self, path: str) -> bool:
        """Whether git ignores the file, so that a colleague's copy of the project lacks it."""
        if path not in self._ignored:
            self._ignored[path] = is_ignored(path)
        return self._ignored[path]

    def mentioning(self, name: str, near: str, suffixes: tuple[str, ...], beside: str = "") -> list[str]:
        """The project's files with one of these lower-case suffixes whose text holds `name` as a word.

        The files are read once for all names that end alike, as `a.stan` and `b.stan` do. For a name with no suffix,
        `beside` is a word that stands near it, such as the function that takes it.
        """
        contexts = self._contexts_of(beside or os.path.splitext(name)[1] or name, near, suffixes)
        word = _word(name)
        found = [path for path, text in contexts.items() if name in text and re.search(word, text)]
        if name != os.path.basename(near):
            return found
        # Of many folders with a `model.stan` each, a script means its own unless it shows a way to this one.
        namesakes = {path for path in found if os.path.lexists(os.path.join(os.path.dirname(path), name))}
        return [path for path in found if path not in namesakes or self.may_reach(path, near)]

    def may_reach(self, script: str, path: str) -> bool:
        """Whether the script is in or under the folder of `path`, names that folder, or has a link of that name."""
        folder = os.path.dirname(os.path.abspath(path))
        if os.path.abspath(script).startswith(os.path.join(folder, "")):
            return True
        name = os.path.basename(folder)
        beside = os.path.join(os.path.dirname(script), os.path.basename(path))
        return os.path.islink(beside) or bool(re.search(_word(name), self._text(script)))

    def quotes(self, script: str, name: str) -> bool:
        """Whether the name ends a string, or follows a directive such as `%run`, and is not only spoken of."""
        name = re.escape(name)
        return bool(re.search(rf"""{name}\\?["']|(?:%run|%load|#include).*{name}""", self._text(script)))

    def importing(self, module: str, near: str, suffixes: tuple[str, ...]) -> list[str]:
        """The project's files with a Python import that may read a module of this name."""
        key = (self.root_of(near), suffixes)
        if key not in self._importers:
            self._importers[key] = defaultdict(list)
            for path, text in self._contexts_of("import", near, suffixes).items():
                for word in set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(text))))):
                    self._importers[key][word].append(path)
        return self._importers[key].get(module, [])

    @contextmanager
    def recording(self) -> Iterator[dict[str, Source | None]]:
        """The paths that are opened or looked for meanwhile, with None for those that gave no file."""
        self._recordings.append({})
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def _provide(self, path: str) -> None:
        """A copy of a revision fetches the file here."""

    def _record(self, path: str, source: Source | None) -> None:
        for recording in self._recordings:
            recording[path] = source

    def _contexts_of(self, marker: str, near: str, suffixes: tuple[str, ...]) -> dict[str, str]:
        key = (self.root_of(near), suffixes, marker)
        if key not in self._contexts:
            paths = (path for path in self.files(near) if path.lower().endswith(suffixes))
            self._contexts[key] = {path: text for path in paths if (text := self._around(marker, path))}
        return self._contexts[key]

    def _around(self, marker: str, path: str) -> str:
        text = self._text(path)
        parts, at = [], text.find(marker)
        while at >= 0:
            parts.append(text[max(at - _CONTEXT, 0) : at + 2 * _CONTEXT])
            at = text.find(marker, at + _CONTEXT)
        return "\n".join(parts)

    def _text(self, path: str) -> str:
        if path in self._texts:
            return self._texts[path]
        text = ""
        with suppress(OSError):
            if not self._is_link(path) or self.may_read(path, path):
                text = self.load(path, _LARGEST_SEARCHED).text
        if self._kept + len(text) <= _MOST_KEPT:
            self._kept += len(text)
            self._texts[path] = text
        return text

    def _unversioned_root(self, folder: Path) -> str:
        # A home folder, or one above it, is no project, and would take minutes to search.
        home = Path(os.path.expanduser("~"))
        above = [each for each in (folder, *folder.parents) if not home.is_relative_to(each)]
        marked = (each for each in above if any(os.path.exists(each / name) for name in _PROJECT_MARKS))
        begun = (each for each in reversed(above) if str(each) in (os.getcwd(), *self._named))
        return str(next(marked, None) or next(begun, folder))


def _word(name: str) -> str:
    """A pattern that begins with plain text is found many times faster than one that begins by looking behind."""
    return rf"{re.escape(name)}(?<![^\W_]{re.escape(name)})(?![^\W_])"


def _resolved(path: str) -> str:
    """Absolute, through links to folders, but not through a link to a file."""
    folder, name = os.path.split(path)
    return os.path.realpath(path) if os.path.isdir(path) else os.path.join(os.path.realpath(folder), name)
