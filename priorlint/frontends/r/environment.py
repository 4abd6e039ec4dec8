"""What a name holds, through branches, `source` and `load`, and in the project's other files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from priorlint.frontends.r.arguments import matched
from priorlint.frontends.r.flow import SOURCES, Choice, Flow, Opening, Repeated, Scope, Untraced
from priorlint.frontends.r.functions import elements
from priorlint.frontends.r.indirect import sources_each
from priorlint.frontends.r.prefilter import PACKAGES
from priorlint.frontends.r.saved import Saved
from priorlint.frontends.r.statements import Statements
from priorlint.graph import Apply, Expr, Name, Text, children, walk
from priorlint.workspace.access import ABSOLUTE
from priorlint.workspace.data.formats import symbols_in
from priorlint.workspace.source import Source, Span

if TYPE_CHECKING:
    from priorlint.frontends.r.script import Script
    from priorlint.workspace.access import Workspace

MAX_FILES = 300
MAX_SCRIPTS = 40  # that mention a name; one that more do is too common to look for
_MAX_CALLERS = 8  # a file that more scripts mention is shared, and no one script's part
_MAX_LISTING_STEPS = 6

SCRIPTS = (".r", ".rmd", ".qmd")
_SETS_FOLDER = re.compile(r"setwd\s*\(")
_GLOBALS = (Name(".GlobalEnv"), Apply("globalenv"), Apply("environment"), Apply("parent.frame"))
# The code of these packages is no user's own: their functions are read by name.
_READ_BY_NAME = re.compile(rf"(?m)^Package:\s*(?:{'|'.join(sorted(PACKAGES))})\s*$")

_libraries: WeakKeyDictionary[Workspace, dict[str, list[Source]]] = WeakKeyDictionary()


class Held(NamedTuple):
    value: Expr | Untraced | None  # None if nothing sets it
    openers: tuple[Apply, ...] = ()  # the calls since then that may have set it, the last first
    certain: bool = False  # the last of them has run
    earlier: Expr | None = None  # its value before them


class Environment:
    def __init__(self, script: Script, flow: Flow) -> None:
        self._script = script
        self._flow = flow
        self._workspace = script.source.workspace
        self._folders_above = cache(self._workspace.folders_above)
        self.main = Statements(script.source, flow)
        self.saved = Saved(script, self)
        self.sources = {script.source.path: script.source}
        self.used: set[str] = set()  # the files that have given a value
        self._run: dict[int, list[Statements] | None] = {}
        self._run_at: dict[Statements, Span | None] = {}  # the call of `source` that runs it
        self._held: dict[tuple[Scope, str], Held] = {}
        self._callers: dict[str, Scope | None] = {}
        self._others: dict[str, Statements] = {}
        self._files: list[Statements] | None = None
        self._function_names: set[str] = set()
        self._workspaces: dict[int, frozenset[str]] = {}
        self._count = 0

    def held(self, name: str, scope: Scope) -> Held:
        if (scope, name) not in self._held:
            self._held[scope, name] = Held(Untraced())
            self._held[scope, name] = self._look_up(name, scope)
        return self._held[scope, name]

    def function(self, name: str, scope: Scope) -> Expr | None:
        """What the project has under the name of a function, if it has anything."""
        self.files()
        if name not in self._function_names:
            return None
        value, openers, _, earlier = self.held(name, scope)
        if earlier and all(call.function == "load" for call in openers):
            value = earlier  # a file of data is not taken to replace a function
        if (
            value is None
            and len(files := [file for file in self._library if name in dict(file.outline.functions)]) == 1
        ):
            value = self.held(name, files[0].end).value
        return value if isinstance(value, Expr) else None

    def files(self) -> list[Statements]:
        """The script, what it runs, and the functions of the project's `R` folder."""
        if self._files is None:
            self._files = []
            self._add(self.main)
            self._caller(self.main)
            for file in self._library:
                self._add(file, follow=False)
        return self._files

    def find(self, name: str, node: Expr) -> str | None:
        """A script is run from its own folder, or from one above it in its project."""
        paths = dict.fromkeys((self.main.source.path, self._script.place(node).path))
        folders = dict.fromkeys(folder for path in paths for folder in self._folders_above(path))
        names = dict.fromkeys((self._from_working_folder(name, node), name.replace("\\", "/")))
        return next(filter(None, (self._workspace.find(each, self.main.source.path, folders) for each in names)), None)

    def moved(self, name: str, node: Expr, whole: bool = True) -> str | None:
        """For a path that `find` does not know. Unless it is `whole`, any folders may come before it."""
        path = self._from_working_folder(name, node) if whole else f"/{name}"
        return self._workspace.moved(path, self.main.source.path)

    def path_in(self, node: Expr) -> tuple[str, bool]:
        """A path, and whether that is all of it: of `file.path(unknown, "d.csv")` only the end is known."""
        script = self._script
        if (text := script.text(node)) is not None:
            return text, True
        match script.definition(node):
            case Apply("file.path" | "here" | "path" | "paste0" as function, parts, ()):
                texts = takewhile(lambda text: text is not None, map(script.text, reversed(parts)))
                return ("" if function == "paste0" else "/").join(map(str, reversed(list(texts)))), False
            case Apply("paste" | "str_c", parts, (("sep", Text("/" | "" as between)),)):
                return self.path_in(Apply("file.path" if between else "paste0", parts, span=node.span))
            case Apply("system.file", parts, (("package", _),)):
                return self.path_in(Apply("file.path", (Name("inst"), *parts), span=node.span))
            case Apply("str_c", parts, ()):
                return self.path_in(Apply("paste0", parts, span=node.span))
            case Apply("sprintf", (Text(template), *_), ()):
                return template.rpartition("%")[2].partition("/")[2], False
        return "", False

    def _from_working_folder(self, name: str, node: Expr) -> str:
        """Under the calls of `setwd` above the node. One whose folder is not known starts afresh."""
        place, folders = self._script.place(node), list[str]()
        for call in self._folder_changes if place.path == self.main.source.path else ():
            if self._script.place(call)[3:5] <= place[1:3]:
                folders = [*folders, folder] if (folder := self._script.text(call.args[0])) else []
        path = ""
        for step in (each.replace("\\", "/") for each in (*folders, name)):
            path = f"{path}/{step}" if path and not ABSOLUTE.match(step) else step
        return path

    @cached_property
    def _folder_changes(self) -> list[Apply]:
        calls = self.main.holding(_SETS_FOLDER)
        return [each for each in calls if isinstance(each, Apply) and each.function == "setwd" and each.args]

    def project_root(self, marker: str | None = None) -> str:
        """The folder of `here()`, or the one with the file `marker`, as seen from the script's."""
        folders = self._folders_above(self.main.source.path)
        marked = (each for each in folders if any(map(marker.__eq__ if marker else _marks_project, _listing(each))))
        return os.path.relpath(next(marked, folders[-1]), folders[0])

    def _add(self, file: Statements, follow: bool = True) -> None:
        if self._files is not None and file not in self._files:
            self._files.append(file)
            self._function_names.update(dict(file.outline.functions), file.outline.aliases)
            for call in file.sourcing if follow else ():
                for other in self._files_run(call) or ():
                    self._add(other)

    def _look_up(self, name: str, start: Scope) -> Held:
        openers: list[Apply] = []
        certain = False
        scope: Scope | None = start
        value: Expr | Untraced | None = None
        while scope and value is None:
            if isinstance(binding := scope.variables.get(name), Repeated):
                if end := self._script.loops.end_of(binding.loop):
                    scope = end
                    continue
                binding = binding.otherwise
            if isinstance(binding, Choice):
                taken = self._script.decided(binding.condition)
                scope = binding.then if taken else binding.otherwise
                value = Untraced(binding) if taken is None else None
            elif binding is not None:
                value = Untraced() if not scope.top and self._set_from_afar(name, scope, start) else binding
                self.used.add(scope.file.source.path)
            elif opening := scope.opening:
                if (files := self._files_run(opening.call)) and opening.certain:
                    scope = files[-1].end
                    continue
                if files:
                    value = self._either(name, files[-1].end, opening)
                elif files is None and self._may_set(opening.call, name):
                    certain = certain if openers else opening.certain
                    openers.append(opening.call)
                scope = opening.before
            elif scope.deferred:
                value, later, *_ = self._when_called(name, scope)
                openers, scope = [*openers, *later], None
            elif above := scope.file.above(name, scope.passage):
                scope, value = above.scope, Untraced() if above.error else None
            else:
                scope = scope.file.caller or self._caller(scope.file)
        replaced = value is not None and any(call.function != "attach" for call in openers)
        earlier = value if replaced and isinstance(value, Expr) else None
        return Held(Untraced() if replaced else value, tuple(openers), certain, earlier)

    def _either(self, name: str, after: Scope, opening: Opening) -> Expr | Untraced | None:
        """A file that may not have run gives a value only where there was none."""
        new, old = self.held(name, after).value, self.held(name, opening.before).value
        return None if new is old else new if old is None else Untraced()

    def _when_called(self, name: str, scope: Scope) -> Held:
        """A global in a function that may be called at any time after its definition."""
        file = scope.file
        now = self.held(name, Scope(file, scope.passage))
        later = [index for index in file.setters(name) if index >= scope.passage]
        if not later or (last := self.held(name, file.end)).value is now.value:
            return now
        once = now.value is None and sum(file.sets(index, name) for index in later) <= 1
        return last if once else Held(Untraced())

    def _set_from_afar(self, name: str, found: Scope, start: Scope) -> bool:
        if (found.file, found.passage) == (start.file, start.passage):
            return False
        for file in self.files():
            if name in file.outline.set_from_afar:
                return True
            for call in file.openers if file not in self._library else ():
                if self._flow.scopes[id(call)].deferred and self._sets_global(call, name, found.file):
                    return True
        return False

    def _sets_global(self, call: Apply, name: str, holder: Statements) -> bool:
        """Whether a call inside a function sets the variable outside it."""
        if files := self._files_run(call):
            if self._run_at.get(holder) == call.span:
                files = [file for file in files if file.source.path != holder.source.path]
            return any(file.sets(index, name) for file in files for index in file.setters(name))
        reaches = any(node in _GLOBALS for node in children(call)) or "pos" in dict(call.keywords)
        return reaches and self._may_set(call, name)

    def _may_set(self, call: Apply, name: str) -> bool:
        script, given = self._script, dict(call.keywords)
        first = call.args[0] if call.args else next(iter(given.values()), call)
        match call.function:
            case "load":
                given = matched(call, "file", "envir")
                if "envir" in given and not any(node in _GLOBALS for node in walk(given["envir"])):
                    return False
                saved = self.saved.names_in(file := given.get("file", call), elsewhere=False) or self._stored(file)
                saved = saved or self.saved.names_in(file, elsewhere=True)
                return name in saved if saved and name.isascii() else True
            case "assign" | "delayedAssign":
                return name == text if (text := script.text(first)) else self._may_spell(first, name)
            case "list2env":
                entries = script.entries(first)
                return len(children(call)) > 1 and (entries is None or name in dict(entries))
            case "eval":
                parts = script.ingredients(first).values()
                calls = {part.function for part in parts if isinstance(part, Apply)}
                arrows = "<-" in calls or any(isinstance(part, Text) and "<-" in part.value for part in parts)
                return arrows or ("parse" in calls and id(call) not in self._flow.owners)
            case "rm" if any(isinstance(node, Apply) and node.function == "ls" for node in walk(call)):
                return False  # a name beside `ls()` is one to keep
            case "rm" | "data" | "tar_load":
                return any(node in (Name(name), Text(name)) for node in walk(call))
        return True

    def _may_spell(self, node: Expr, name: str) -> bool:
        """`paste0("fit_", i)` shows how a name begins, and `paste0(x, "_z")` how it ends."""
        match self._script.definition(node):
            case Apply("paste" | "paste0" | "sprintf" | "glue", (Text(text), *_)) if not name.startswith(
                re.split(r"[%{]", text)[0]
            ):
                return False
            case Apply("paste" | "paste0", (*_, Text(text))):
                return name.endswith(text)
        return True

    def _stored(self, file: Expr) -> frozenset[str]:
        """The names in a saved workspace that the project holds."""
        if id(file) not in self._workspaces:
            self._workspaces[id(file)] = frozenset()
            name = self._script.text(file)
            with suppress(OSError):
                if name and (path := self.find(name, file) or self.moved(name, file)):
                    source = self._workspace.open(path, self.main.source.path)
                    self._workspaces[id(file)] = frozenset() if self._workspace.ignores(path) else symbols_in(source)
        return self._workspaces[id(file)]

    def others_mentioning(self, word: str) -> Iterator[Statements]:
        """The project's other scripts that hold the word, each as it runs by itself."""
        paths = self._workspace.mentioning(word, self.main.source.path, SCRIPTS, beside=word)
        for path in paths if len(paths) <= MAX_SCRIPTS else ():
            with suppress(OSError):
                if os.path.normpath(path) != os.path.normpath(self.main.source.path):
                    if path not in self._others:
                        self._callers.setdefault(path, None)
                        self.sources.setdefault(path, self._workspace.searched(path, self.main.source.path))
                        self._others[path] = self._statements(path)
                    yield self._others[path]

    def _files_run(self, call: Apply) -> list[Statements] | None:
        """The files that a call of `source` runs, in turn. None for any other call, and where they are not known."""
        if id(call) not in self._run:
            self._run[id(call)] = None
            with suppress(OSError):
                self._run[id(call)] = self._opened(call)
        return self._run[id(call)]

    def _opened(self, call: Apply) -> list[Statements] | None:
        if call.function not in SOURCES and not sources_each(call):
            return None
        scope, files = self._flow.scopes[id(call)], list[Statements]()
        if (paths := self._paths(call, scope)) is None or self._count + len(paths) > MAX_FILES:
            return None
        for path in paths:
            if path not in scope.file.via:
                files.append(self._statements(path, files[-1].end if files else scope, scope.file.via))
                self._run_at[files[-1]] = call.span
        return files

    def _statements(self, path: str, caller: Scope | None = None, via: tuple[str, ...] = ()) -> Statements:
        if path not in self.sources:
            self.sources[path] = self._workspace.open(path, self.main.source.path)
        self._count += 1
        return Statements(self.sources[path], self._flow, caller, via)

    def _paths(self, call: Apply, scope: Scope) -> list[str] | None:
        script = self._script
        given = matched(call, "file", "local") if call.function in SOURCES else matched(call, "file")
        node = given.get("file") or given.get("files") or given.get("path")
        if call.function == "load_all":
            return self._package(script.text(node) or ".", scope.file)
        if call.function == "tar_source" and not node:
            return self._in_folder("R", recursive=True)
        if not node or (call.function == "source" and script.flag(given.get("local"), False) is None):
            return []
        if call.function in ("tar_source", "sourceDirectory"):
            return self._in_folder(script.text(node), recursive=True)
        for loop in (each for statement in scope.file.parsed(scope.passage).statements for each in walk(statement)):
            if isinstance(loop, Apply) and loop.function == "for" and loop.args[0] in walk(node):
                node = loop.args[1] if node == loop.args[0] else script.definition(loop.args[1])
        return self.listed(node, call)

    def _package(self, folder: str, loader: Statements) -> list[str]:
        """The files that `load_all` runs. A package outside the project sets none of the script's variables."""
        own = self._in_folder(os.path.join(folder.removesuffix("/R"), "R"), recursive=False)
        # Scripts that are kept in `R` would each run all the others.
        return [] if not own or loader.source.path in own else own

    def listed(self, node: Expr, call: Apply, suffix: str = ".r", depth: int = 0) -> list[str] | None:
        """The files that names, or a listing of folders, stand for."""
        script = self._script
        match script.definition(node) if depth < _MAX_LISTING_STEPS else None:
            case Apply("list.files" | "dir" | "dir_ls") as listing:
                given = matched(listing, "path", "pattern")
                recursive = bool(script.flag(given.get("recursive"), False))
                folders = elements(script.value(given.get("path", Text("."))))
                lists = [self._in_folder(script.text(folder), recursive, suffix) for folder in folders]
                paths = _joined(lists)
                pattern = (script.text(given.get("pattern")) or "").lstrip("*")
                return paths and _matching(sorted(paths), f"(?i){pattern}", os.path.basename)
            case Apply("c", parts, ()):
                return _joined([self.listed(part, call, suffix, depth + 1) for part in parts])
            case Apply("unique", (part,), ()):
                paths = self.listed(part, call, suffix, depth + 1)
                return paths and list(dict.fromkeys(paths))
            case Apply("str_subset", (part, wanted), () | (("negate", _),)) as subset:
                paths, text = self.listed(part, call, suffix, depth + 1), script.text(wanted)
                negate = script.flag(dict(subset.keywords).get("negate"), False)
                if paths is None or text is None or negate is None or (chosen := _matching(paths, text, str)) is None:
                    return None
                return [path for path in paths if (path in chosen) != negate]
        names = [each.value if isinstance(each, Text) else "" for each in elements(script.value(node))]
        found = [name and (self.find(name, call) or self.moved(name, call)) for name in names]
        return [path for path in found if path] if all(found) else None

    def _in_folder(self, name: str | None, recursive: bool, suffix: str = ".r") -> list[str] | None:
        main = self.main.source.path
        folders = (os.path.normpath(os.path.join(above, name or "")) for above in self._folders_above(main))
        if not name or not (folder := next(filter(os.path.isdir, folders), None)):
            return None
        start = "" if folder == "." else os.path.join(folder, "")
        inside = (
            path for path in self._workspace.files(main) if path.startswith(start) and path.lower().endswith(suffix)
        )
        return sorted(path for path in inside if recursive or os.sep not in path[len(start) :])

    @cached_property
    def _library(self) -> list[Statements]:
        """The files of the project's `R` folder, which a package, or `targets`, loads unasked."""
        main = self.main.source
        known = _libraries.setdefault(self._workspace, {})
        if (folder := os.path.dirname(main.path)) not in known:
            known[folder] = list(self._library_sources())
        sources = [self.sources.setdefault(each.path, each) for each in known[folder] if each.path != main.path]
        return [Statements(source, self._flow) for source in sources]

    def _library_sources(self) -> Iterator[Source]:
        by = self.main.source.path
        with suppress(OSError):
            if _READ_BY_NAME.search(self._workspace.open_named("DESCRIPTION", by).text):
                return
        for path in (self._in_folder("R", recursive=False) or [])[:MAX_FILES]:
            with suppress(OSError):
                if self._workspace.may_read(path, by):
                    yield Source(path, self._workspace.load(path).content)

    def _caller(self, file: Statements) -> Scope | None:
        """The variables that a file starts with, if one place in the project sources it."""
        path = file.source.path
        if path in self._callers or file in self._library:
            return self._callers.get(path) if file is self.main else None
        self._callers[path] = None
        if len(places := list(islice(self._places_that_run(file.source), 2))) == 1:
            caller, scope = places[0]
            self._callers[path] = file.caller = scope
            self._add(caller)
            if self._callers[above := caller.source.path] is None:  # else the files source one another
                del self._callers[above]
                self._caller(caller)
        return self._callers[path]

    def _places_that_run(self, source: Source) -> Iterator[tuple[Statements, Scope | None]]:
        folder, name = os.path.split(source.path)
        if not name.lower().endswith(".r"):
            return
        paths = self._workspace.mentioning(name, source.path, SCRIPTS, beside="source")
        if folder:
            paths += self._workspace.mentioning(os.path.basename(folder), source.path, SCRIPTS, beside="source")
        for path in dict.fromkeys(paths) if len(paths) <= _MAX_CALLERS else ():
            with suppress(OSError):
                if path != source.path:
                    self._callers.setdefault(path, None)
                    caller = self._statements(path)
                    runs = (file for call in caller.may_run(name) for file in self._files_run(call) or ())
                    yield from ((caller, file.caller) for file in runs if file.source.path == source.path)


def _joined(lists: list[list[str] | None]) -> list[str] | None:
    return None if None in lists else [path for each in lists for path in each or ()]


def _matching(paths: list[str], pattern: str, part: Callable[[str], str]) -> list[str] | None:
    try:
        return [path for path in paths if re.search(pattern, part(path))]
    except re.error:
        return None


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _marks_project(name: str) -> bool:
    return name in (".here", "DESCRIPTION", ".git", "_quarto.yml") or name.endswith(".Rproj")
