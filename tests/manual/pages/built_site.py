"""Builds the site, and checks that it needs no network and that its search finds every recorded name."""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from blocks import SOURCE, verdict

LOADED = r'<(?:script|link|img)[^>]*(?:src|href)="([^"]*)'


def recorded(*lists: str) -> set[str]:
    text = "".join((SOURCE / "tests/api/recorded" / f"{name}.txt").read_text() for name in lists)
    return set(re.findall(r"^(?!field)\w+ ((?:teff|TEFF)_\w+)", text, re.M))


def main() -> int:
    if not shutil.which("mkdocs"):
        return verdict([], ["mkdocs was not found"])
    with tempfile.TemporaryDirectory() as site:
        if subprocess.run(["mkdocs", "build", "--strict", "--site-dir", site], cwd=SOURCE, check=False).returncode:
            return 1
        problems = [f"{page.name} loads {address}, which the site lacks" for page in Path(site).rglob("*.html")
                    for address in re.findall(LOADED, page.read_text("utf-8"))
                    if page.name != "404.html" and not (page.parent / address).is_file()]
        entries = json.loads(Path(site, "search/search_index.json").read_text("utf-8"))["docs"]
    text = " ".join(entry["text"] for entry in entries if entry["location"].startswith("reference/api.html"))
    found = set(re.findall(r"\w+", text))
    return verdict(problems + [f"the reference lacks {name}" for name in sorted(recorded("teff", "mpi") - found)], [])


if __name__ == "__main__":
    sys.exit(main())
