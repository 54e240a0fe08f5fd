import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_public_functions_work_as_the_manual_shows(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        re.search(
            r"```python\n(.*?)```", Path("docs/developers/design.md").read_text("utf-8"), re.DOTALL
        )[1],
        {},
    )
    assert capsys.readouterr().out.startswith("True 1498 {'legal': True")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
        for file, anchor in links:
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []
