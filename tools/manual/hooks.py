"""What MkDocs needs to make a site of pages that are written for a git host.

The README becomes overview.md, docs/reference/api.md gains the headers' declarations, and each file outside docs/
that a page links to is copied under source/. A link to a heading that does not exist is a warning, as is a page that
the navigation or docs/index.md lacks, so `--strict` fails.
"""
import logging
import os
import posixpath
import re
import sys
import tempfile
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(__file__))
from reference import SOURCE, reference  # noqa: E402

LINK = re.compile(r"(```.*?```|`[^`\n]*`)|(?<=\]\()(?!\w+:|#)([^)#\s]+)", re.S)  # code is passed over
log = logging.getLogger("mkdocs.teff")
generated = tempfile.TemporaryDirectory()


def place_of(file: Path) -> str:
    """Where the site has a file or a folder of the source."""
    name = file.relative_to(SOURCE).as_posix()
    if name == "README.md":
        return "overview.md"
    if name.startswith("docs/"):
        return name.removeprefix("docs/")
    name = re.sub(r"(^|/)\.", r"\1_", name)  # MkDocs leaves out hidden files
    if file.is_dir():
        return f"source/{name}/files.md"
    return f"source/{name}" if file.suffix in (".md", ".png", ".svg") else f"source/{name}.txt"


def relink(markdown: str, file: Path, linked: list[Path]) -> str:
    """Points the links of `file` at the site's copies, and appends their targets to `linked`."""
    def moved(link: re.Match[str]) -> str:
        if link[1]:
            return link[1]
        target = Path(os.path.normpath((file if file.is_dir() else file.parent) / link[2]))
        if not target.exists() or SOURCE not in target.parents:
            log.warning("%s links to %s, which is not in the source", file.relative_to(SOURCE), link[2])
            return link[2]
        linked.append(target)
        return posixpath.relpath(place_of(target), posixpath.dirname(place_of(file)) or ".")

    return LINK.sub(moved, markdown)


def markdown_of(file: Path) -> str:
    if file.is_dir():
        names = sorted(child.name for child in file.iterdir() if child.is_file())
        return f"# {file.relative_to(SOURCE)}\n\n" + "".join(f"- [`{name}`]({name})\n" for name in names)
    text = file.read_text(encoding="utf-8")
    if file == SOURCE / "docs/reference/api.md":
        declared, problems = reference()
        for problem in problems:
            log.warning(problem)
        text += declared
    # In a table, a git host needs a bar escaped even within code, and MkDocs would show the backslash.
    return re.sub(r"`[^`\n]*`", lambda code: code[0].replace(r"\|", "|"), text)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    wanted = [SOURCE / "README.md", *(Path(file.abs_src_path) for file in files.documentation_pages())]
    done = set()
    while wanted:
        file = wanted.pop()
        if file in done:
            continue
        done.add(file)
        place = place_of(file)
        copy = Path(generated.name, place)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if place.endswith(".md"):
            copy.write_text(relink(markdown_of(file), file, wanted), encoding="utf-8")
        else:
            copy.write_bytes(file.read_bytes())
        if original := files.get_file_from_path(place):
            files.remove(original)
        files.append(File(place, generated.name, config.site_dir, config.use_directory_urls))
    return files


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> Navigation:
    listed = {page.file.src_uri for page in nav.pages}
    indexed = {"index.md", "overview.md", *(link[2] for link in LINK.finditer(markdown_of(SOURCE / "docs/index.md")))}
    for name in (file.src_uri for file in files.documentation_pages() if not file.src_uri.startswith("source/")):
        if name not in listed:
            log.warning("docs/%s is not in the nav of mkdocs.yml", name)
        if name not in indexed:
            log.warning("docs/index.md does not link to %s", name)
    return nav


def on_env(env: object, config: MkDocsConfig, files: Files) -> object:
    """By now every page has been rendered."""
    pages: dict[str, Page] = {file.url: file.page for file in files.documentation_pages() if file.page}
    for url, page in pages.items():
        for path, anchor in re.findall(r'href="([^":#]*)#([^"]+)"', page.content or ""):
            target = pages.get(posixpath.normpath(posixpath.join(posixpath.dirname(url), path)) if path else url)
            if target and f'id="{anchor}"' not in (target.content or ""):
                log.warning("%s links to %s#%s, which is no heading", page.file.src_uri, path, anchor)
    return env
