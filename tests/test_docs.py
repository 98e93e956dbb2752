"""The docs can be trusted: every link and named file exists, and every Python example runs."""

import doctest
import inspect
import re
import time
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *ROOT.glob("docs/**/*.md"),
    *ROOT.glob("[fh]*ware/README.md"),
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_paths_exist(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    for path in re.findall(r"`((?:companion|tests|systemd)/[a-z_/.0-9]*)`", text):
        assert (ROOT / path).exists(), path


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def public_names():
    page = (ROOT / "docs" / "reference" / "python.md").read_text("utf-8")
    rows = re.findall(r"^\| `(companion[\w.]*)` \|([^|]*)", page, re.MULTILINE)
    return {(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)}


def test_every_public_name_exists():
    assert [name for name in public_names() if not hasattr(import_module(name[0]), name[1])] == []


def test_the_docs_and_the_example_import_only_public_names():
    text = "\n".join(file.read_text("utf-8") for file in (*PAGES, *ROOT.glob("examples/**/*.py")))
    imports = re.findall(r"from (companion[\w.]*) import (.*)", text)
    used = {(module, name) for module, names in imports for name in names.split(", ")}
    assert used and used - public_names() == set()


def modules_with_examples():
    examples = [file.parent for file in ROOT.glob("examples/*/*/__init__.py")]
    for folder in (ROOT / "companion", *examples):
        for file in sorted(folder.rglob("*.py")):
            if ">>> " in file.read_text("utf-8"):
                parts = file.relative_to(folder.parent).with_suffix("").parts
                yield ".".join(parts).removesuffix(".__init__")


@pytest.mark.parametrize("module", list(modules_with_examples()))
def test_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(import_module(module))
    assert attempted and not failed


def examples_in_pages():
    for page in (*PAGES, *ROOT.glob("examples/*/README.md")):
        blocks = re.findall(
            r"^```(?:python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
        )
        for number, code in enumerate(blocks, 1):
            yield pytest.param(code, id=f"{page.relative_to(ROOT)}-{number}")


@pytest.mark.parametrize("code", list(examples_in_pages()))
def test_examples_in_pages_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda words: time.sleep(0.1))
    names = {"__name__": "example"}
    if code.startswith(">>>"):
        session = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
        assert not doctest.DocTestRunner().run(session).failed
        return
    exec(code, names)
    for name, test in names.items():
        if name.startswith("test_") and list(inspect.signature(test).parameters) == ["tmp_path"]:
            test(tmp_path)
