import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_public_functions_work_as_the_manual_shows(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        re.search(r"```python\n(.*?)```", Path("docs/design.md").read_text("utf-8"), re.DOTALL)[1],
        {},
    )
    assert capsys.readouterr().out.startswith("True 1498 {'legal': True")


def test_every_link_in_the_manual_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
