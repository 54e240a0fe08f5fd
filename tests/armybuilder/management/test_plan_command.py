import json
from pathlib import Path

import pytest

from tests.armybuilder.management.test_convert_command import run

__all__ = ["run"]


def change(**fields):
    Path("list.json").write_text(json.dumps(json.loads(Path("list.json").read_text()) | fields))


@pytest.mark.parametrize("ending", ["json", "rosz", "txt"])
def test_a_fix_is_written_in_the_format_that_out_names(run, ending):
    change(limit=1480)
    code, out, _ = run("plan", "list.json", "--fix", "--out", f"out.{ending}")
    assert code == 0
    assert "of 1,480 points" in out
    assert out.lstrip().startswith("-")
    assert run("check_lists", f"out.{ending}")[0] == 0


def test_a_legal_list_is_written_as_it_is(run):
    code, out, _ = run("plan", "list.json", "--fix", "--out", "out.json", "--json")
    outcome = json.loads(out)
    assert (code, outcome["status"], outcome["out"]) == (0, "unchanged", "out.json")
    assert json.loads(run("check_lists", "out.json", "--json")[1])["points"] == 1498


def test_a_fill_without_a_limit_adds_only_what_it_must(run):
    change(limit=None, detachments=[{"name": "Standard Chart"}])
    code, out, _ = run("plan", "list.json", "--fill", "--out", "out.json")
    assert (code, "no points limit" in out) == (0, True)
    assert run("check_lists", "out.json")[0] == 0


def test_a_conflict_and_a_spent_budget_are_different_answers(run):
    change(limit=1000)
    code, out, _ = run("plan", "list.json", "--fix", "--out", "out.json", "--steps", "1")
    assert (code, "budget ran out" in out, "together" in out) == (1, True, False)
    change(limit=20, detachments=[{"name": "Standard Chart"}])
    code, out, _ = run("plan", "list.json", "--fix", "--out", "out.json")
    assert (code, "budget" in out, "cannot be met together" in out) == (1, False, True)
    assert "at most 20 points" in out
    assert not Path("out.json").exists()


@pytest.mark.parametrize(
    ("file", "out", "cause"),
    [("none.json", "out.json", "cannot be opened"), ("list.json", "out.pdf", "“.pdf”")],
)
def test_bad_input_is_named(run, file, out, cause):
    code, _, err = run("plan", file, "--fix", "--out", out)
    assert (code, cause in err, Path(out).exists()) == (2, True, False)
