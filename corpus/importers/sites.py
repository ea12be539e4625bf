"""Recognise a static site: its generator, root and title, and the files that may be posts."""

import re
from contextlib import suppress
from dataclasses import dataclass

from corpus.importers import layout
from corpus.importers.files import MB
from corpus.importers.front_matter import Settings, parse, scalar, section
from corpus.importers.trees import Tree
from corpus.importers.values import one_line, unescape, web_address
from tagger_site.errors import UserError

MAX_ROOT_DEPTH = 3

# Most telling first: a site that changed generator often keeps the old one's file.
_CONFIGS = {
    r"(?:config/_default/)?hugo\.(?:toml|ya?ml|json)": "hugo",
    r"zola\.toml": "zola",
    r"_quarto\.ya?ml": "quarto",
    r"pelicanconf\.py": "pelican",
    r"astro\.config\.\w+": "astro",
    r"(?:\.eleventy|eleventy\.config)\.\w+": "eleventy",
    r"_config\.(?:ya?ml|toml)": "jekyll",
    r"(?:config/_default/)?config\.(?:toml|ya?ml|json)": "hugo",
}
_ANY_CONFIG = re.compile(rf"(?:(.*?)/)??(?:{'|'.join(_CONFIGS)})")
_CONTENT_FOLDERS = {"hugo": "content", "zola": "content", "pelican": "content", "hexo": "source"}
_ADDRESS_KEYS = ("url", "baseurl", "base_url", "siteurl", "site-url")
_NEVER_POSTS = re.compile(
    r"(?:readme|license|licence|changelog|contributing|code_of_conduct|_index)(?:[._][\w-]+)?\.\w+"
)
_PYTHON_SETTING = re.compile(r"""^(SITENAME|SITEURL|PATH) *= *u?(["'])(.*?)\2""", re.M)
_SCRIPT_TITLE = re.compile(r"""\b(?:SITE_TITLE *=|title"?:) *(["'`])(.+?)\1""")
_TITLE_FILES = re.compile(
    r"(?:\w+/)?_data/(?:metadata|site)\.\w+|src/(?:consts|config|site\.config)\.[jt]s"
)


@dataclass(frozen=True, slots=True)
class Site:
    tree: Tree  # From the site's root.
    generator: str  # Empty when unknown.
    config: Settings
    name: str
    url: str
    content: str  # The prefix of the paths that the generator publishes.
    candidates: tuple[str, ...]
    has_post_folder: bool
    has_jekyll_posts: bool


def find_site(tree: Tree) -> Site:
    tree = _root(tree)
    generator, config = _generator(tree)
    folder = scalar(config.get("contentdir") or config.get("source_dir") or config.get("path"))
    content = (folder.strip("./") or _CONTENT_FOLDERS.get(generator, "")) + "/"
    if not any(path.startswith(content) for path in tree.files):
        content = ""
    # Among posts, a folder called `themes` or `static` is a post's own.
    in_posts = not generator and tree.names[0].lower() in layout.POST_FOLDERS - {"blog"}
    candidates = tuple(
        path
        for path in tree.files
        if path.startswith(content) and _may_be_post(path) and (in_posts or not _machinery(path))
    )
    has_jekyll_posts = any("_posts" in folders(path) for path in candidates)
    if not generator and has_jekyll_posts:
        generator = "hexo" if any(p.startswith("source/_posts/") for p in candidates) else "jekyll"
    config = section(config.get("website")) | config  # Where Quarto keeps these.
    title = scalar(config.get("title") or config.get("sitename"))
    title = one_line(unescape(title or _title_elsewhere(tree, generator, config)))
    addresses = (web_address(scalar(config.get(key))) for key in _ADDRESS_KEYS)
    return Site(
        tree=tree,
        generator=generator,
        config=config,
        name=title or nearest_name(tree.names),
        url=next(filter(None, addresses), ""),
        content=content,
        candidates=candidates,
        has_post_folder=any(in_post_folder(path) for path in candidates),
        has_jekyll_posts=has_jekyll_posts,
    )


def nearest_name(names: tuple[str, ...]) -> str:
    telling = (name for name in map(one_line, names) if name.lower() not in layout.GENERIC_NAMES)
    return next(telling, "My blog")


def folders(path: str) -> list[str]:
    return path.lower().split("/")[:-1]


def in_post_folder(path: str) -> bool:
    return not layout.POST_FOLDERS.isdisjoint(folders(path))


def _machinery(path: str) -> bool:
    return "/" in path and folders(path)[0] in layout.MACHINERY_FOLDERS


def _may_be_post(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if name.endswith(layout.HTML_SUFFIXES):
        return "_posts" in folders(path) or "_drafts" in folders(path)
    if name.endswith(layout.OTHER_MARKUP_SUFFIXES):
        return not _NEVER_POSTS.fullmatch(name) and (in_post_folder(path) or "content/" in path)
    return name.endswith(layout.MARKDOWN_SUFFIXES) and not _NEVER_POSTS.fullmatch(name)


def _root(tree: Tree) -> Tree:
    """The tree itself, or the one site that it holds further down, as in `docs/`."""
    if _generator(tree)[0]:
        return tree
    matches = (_ANY_CONFIG.fullmatch(path) for path in tree.files if not _machinery(path))
    roots = {match[1] or "" for match in matches if match}
    posts = [path for path in tree.files if _may_be_post(path) and not _machinery(path)]
    posts = [path for path in posts if in_post_folder(path)] or posts
    # A settings file beside one post is an attachment, so a root must hold every post.
    parts = posts[0].split("/")[:-1] if posts else []
    for depth in range(1, min(len(parts), MAX_ROOT_DEPTH) + 1):
        root = "/".join(parts[:depth])
        if root in roots and all(path.startswith(root + "/") for path in posts):
            return tree.below(root)
    return tree


def _generator(tree: Tree) -> tuple[str, Settings]:
    for pattern, generator in _CONFIGS.items():
        for path in filter(re.compile(pattern).fullmatch, tree.files):
            config = _config(tree, path)
            if generator == "jekyll" and any(p.startswith("source/_posts/") for p in tree.files):
                # Octopress is Jekyll in the same layout as Hexo.
                return ("jekyll" if "destination" in config else "hexo"), config
            if path.startswith("config.") and not any(p.startswith("content/") for p in tree.files):
                continue
            return ("zola" if "base_url" in config else generator), config
    return "", {}


def _config(tree: Tree, path: str) -> Settings:
    language = path.rpartition(".")[2].replace("yml", "yaml")
    # Posts can be read without their site's settings.
    with suppress(UserError):
        if language in ("yaml", "toml", "json"):
            return parse(tree.files[path].text(MB), language)
        if language == "py":
            found = _PYTHON_SETTING.findall(tree.files[path].text(MB))
            return {key.lower(): value for key, _, value in found}
    return {}


def _title_elsewhere(tree: Tree, generator: str, config: Settings) -> str:
    if generator == "jekyll":
        return scalar(config.get("name"))
    if generator == "hugo":
        titles = (section(each).get("title") for each in section(config.get("languages")).values())
        return scalar(next(titles, ""))
    for path in filter(_TITLE_FILES.fullmatch, tree.files):
        with suppress(UserError):
            if match := _SCRIPT_TITLE.search(tree.files[path].text(MB)):
                return match[2]
    return ""
