"""The settings that keep a post from the public and that it inherits from its site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from corpus.importers import front_matter, layout
from corpus.importers.files import MB
from corpus.importers.front_matter import Settings, scalar, section
from corpus.importers.markdown_fields import ACCESS_KEYS, is_draft, is_restricted
from corpus.importers.sites import Site
from tagger_site.errors import UserError

# Every rule is tried on every post, so a longer list is only searched for keys.
MAX_RULES = 200

_JEKYLL_CONFIG = re.compile(r"_config\.(?:ya?ml|toml)")
_HUGO_CONFIG = re.compile(
    r"(?:config/[^/]+/)?(?:hugo|config|cascade|languages)(?:\.[\w-]+)?\.(?:toml|ya?ml|json)"
)
_SECTION_INDEX = re.compile(r"_index(?:\.[\w-]+)?\.(?:md|markdown|mdown|html?)")
_DATA = (".json", ".yaml", ".yml", ".toml")
_DATA_ENDINGS = (*(f".11tydata{each}" for each in layout.SCRIPT_SUFFIXES + _DATA), *_DATA)


@dataclass(frozen=True, slots=True)
class _Rule:
    values: Settings
    scope: Settings = field(default_factory=dict)
    # A rule that only may apply can hide a post, but never reveal one.
    certain: bool = True
    computed: bool = False  # Eleventy puts computed data above the post's own.


class Inheritance:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._cache: dict[str, list[_Rule]] = {}
        self._jekyll_configs = list(filter(_JEKYLL_CONFIG.fullmatch, site.tree.files))
        self._hugo_configs = list(filter(_HUGO_CONFIG.fullmatch, site.tree.files))
        self._indexes: dict[PurePosixPath, list[str]] = {}
        for path in map(PurePosixPath, site.tree.files):
            if _SECTION_INDEX.fullmatch(path.name):
                self._indexes.setdefault(path.parent, []).append(str(path))

    def hiding(self, path: str, own: Settings) -> Settings:
        """The inherited settings that make this post a draft or restricted, and no others."""
        found: Settings = {}
        post = PurePosixPath(path)
        # Apart, so that a file left by a former generator cannot reveal a post.
        for rules in (self._jekyll(path), self._hugo(post), self._eleventy(post)):
            settled = {key for key, value in _access(own).items() if _is_set(value)}
            for rule in rules:
                for key, value in rule.values.items():
                    if (rule.computed or key not in settled) and _hides(key, value):
                        found[key] = value
                    if rule.certain and _is_set(value):
                        settled.add(key)
        return found

    # Each of the next three gives the rules that reach a post, strongest first.

    def _jekyll(self, path: str) -> Iterator[_Rule]:
        if self._site.generator != "jekyll":
            return
        for key in ("source", "collections_dir"):
            path = path.removeprefix(_folder(self._site.config.get(key)) + "/")
        collections = [part[1:] for part in path.split("/")[:-1] if part.startswith("_")]
        kind = "posts" if "posts" in collections else next(iter(collections), "pages")
        rules = [rule for file in self._jekyll_configs for rule in self._rules(file, "defaults")]
        # The longer path wins, then the scope with a type, then the later one.
        rules.sort(key=lambda rule: (len(_folder(rule.scope.get("path"))), "type" in rule.scope))
        for rule in reversed(rules):
            scope = _folder(rule.scope.get("path"))
            scope = scope.removeprefix(_folder(self._site.config.get("collections_dir")) + "/")
            if scalar(rule.scope.get("type")) not in ("", kind, kind.removesuffix("s")):
                continue
            if not scope or f"{path}/".startswith(f"{scope}/"):
                yield rule
            elif _may_match(scope + "*", path):  # Some versions take any prefix of a name.
                yield _Rule(rule.values, certain=False)

    def _hugo(self, post: PurePosixPath) -> Iterator[_Rule]:
        site = self._site
        groups = [self._indexes.get(folder, []) for folder in post.parents]
        groups.append(self._hugo_configs if site.generator == "hugo" else [])
        file = "/" + str(post).removeprefix(site.content).lower()
        page = file.rpartition(".")[0]
        # Versions differ in what a target names, and a translation's name ends in its language.
        pages = [page, re.sub(r"\.[\w-]+$", "", page)]
        names = [name.removesuffix("/index").replace(" ", "-") for name in pages] + [file]
        if "languages" in site.config or "module" in site.config or len(self._hugo_configs) > 1:
            # A language's folder or a mount may be the root that targets start from.
            names += [name[at:] for name in names for at, char in enumerate(name) if char == "/"]
        for files in groups:
            for rule in (rule for each in files for rule in self._rules(each, "cascade")):
                target, kind = (scalar(rule.scope.get(key)).lower() for key in ("path", "kind"))
                if kind and not _may_match(kind, "page"):
                    continue
                rooted = site.generator == "hugo"
                if target and rooted and not any(_may_match(target, name) for name in names):
                    continue
                below = target.endswith("/**") and names[0].startswith(target[:-2])
                certain = (
                    rule.certain
                    and len(files) == 1  # Several are for different languages or environments.
                    and rule.scope.keys() <= {"path", "kind"}
                    and ("kind" not in rule.scope or kind == "page")
                    and ("path" not in rule.scope or (rooted and (below or target == names[0])))
                )
                yield _Rule(rule.values, certain=certain)

    def _eleventy(self, post: PurePosixPath) -> Iterator[_Rule]:
        site = self._site
        # Eleventy needs no settings file, so any site without one may be its.
        if site.generator != "eleventy" and site.config:
            return
        stems = [str(post.with_suffix("")), *(f"{each}/{each.name}" for each in post.parents[:-1])]
        stems.append(site.tree.names[0])
        if not site.generator:  # A zip of the posts folder may have lost that folder's name.
            stems += sorted(layout.POST_FOLDERS)
        for file in (stem + ending for stem in stems for ending in _DATA_ENDINGS):
            if file in site.tree.files:
                yield from self._rules(file, "")

    def _rules(self, path: str, key: str) -> list[_Rule]:
        """A file's rules: those under `key`, or without a key the whole file as one."""
        if (name := f"{key}:{path}") not in self._cache:
            self._cache[name] = self._read(path, key)
        return self._cache[name]

    def _read(self, path: str, key: str) -> list[_Rule]:
        try:
            text = self._site.tree.files[path].text(MB)
        except UserError:
            return [_Rule({"draft": True}, certain=False)]
        name = path.rpartition("/")[2]
        language = name.rpartition(".")[2].replace("yml", "yaml")
        if name.endswith(layout.SCRIPT_SUFFIXES):
            return [_guess(text)]
        try:
            if _SECTION_INDEX.fullmatch(name):
                data = front_matter.split(text)[0]
            else:
                data = front_matter.parse(text, language)
            if name.startswith("cascade.") and key not in data:
                data = {key: data}
            return _listed_rules(data, key) if key else _data_rules(data)
        except UserError:
            return [_guess(text)] if key in f"{name} {text}".lower() else []


def _listed_rules(data: Settings, key: str) -> list[_Rule]:
    rules: list[_Rule] = []
    # Hugo can give each language its own cascade, in its settings or in a languages file.
    languages = section(data.get("languages")) or data if key == "cascade" else {}
    holders = [data, *(each for each in languages.values() if isinstance(each, dict))]
    for holder in (each for each in holders if key in each):
        entries = holder[key] if isinstance(holder[key], list) else [holder[key]]
        if len(rules) + len(entries) > MAX_RULES:
            raise UserError(f"there are over {MAX_RULES} rules.")
        for entry in map(section, entries):
            values = section(entry.get("values")) if key == "defaults" else entry
            scope = section(entry.get("scope") or entry.get("target") or entry.get("_target"))
            plain = all(isinstance(value, str) for value in scope.values())
            rules.append(_Rule(_access(values), scope, certain=plain and holder is data))
    return rules


def _data_rules(data: Settings) -> list[_Rule]:
    computed = _access(section(data.get("eleventycomputed")))
    return [_Rule(computed, certain=False, computed=True), _Rule(_access(data))]


def _guess(text: str) -> _Rule:
    """The worst that a script or a malformed file could say."""
    words = set(re.findall(r"\w+", text.lower()))
    values: Settings = dict.fromkeys(words.intersection(ACCESS_KEYS), True)
    values |= {key: False for key in ("published", "publish") if key in words}
    values |= {key: "private" for key in ("status", "visibility") if key in words}
    values |= {key: {"list": "never"} for key in ("build", "_build") if {key, "never"} <= words}
    if {"permalink", "false"} <= words:
        values["permalink"] = False
    borrows = re.search(r"""\b(?:from|require|import)[\s(]*+["'`]\.""", text)
    if borrows or "expirydate" in words or any("draft" in word for word in words):
        values["draft"] = True
    return _Rule(values, certain=False, computed="eleventycomputed" in words)


def _access(settings: Settings) -> Settings:
    # Hugo keeps custom keys under `params`, where its own keys have no effect.
    params = section(settings.get("params"))
    params = {k: v for k, v in params.items() if k != "draft" or _hides(k, v)}
    return {key: each[key] for each in (params, settings) for key in ACCESS_KEYS if key in each}


def _hides(key: str, value: object) -> bool:
    return is_draft({key: value}, [], None) or is_restricted({key: value})


def _is_set(value: object) -> bool:
    return bool(value if isinstance(value, list | dict) else scalar(value))


def _folder(value: object) -> str:
    return scalar(value).removeprefix(".").strip("/")


def _may_match(pattern: str, text: str) -> bool:
    """False only if no generator's kind of glob could match."""
    if len(pattern) > 500 or pattern.count("{") > 1 or re.search(r"[\\\[!]", pattern):
        return True
    before, _, rest = pattern.replace("**/", "*").partition("{")
    choices, _, after = rest.partition("}")
    globs = (f"{before}{choice.strip()}{after}" for choice in choices.split(","))
    return any(fnmatchcase(text.strip("/"), glob.strip("/")) for glob in globs)
