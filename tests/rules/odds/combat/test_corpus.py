import pytest

from bench.weapons import survey_weapons
from rules.odds.combat.damage import damage
from rules.odds.combat.fighters import fighters
from rules.odds.combat.rules_of import attack_rule
from tests.rules.formats.text.test_corpus import ARCHIVES
from tests.rules.formats.text.test_reading import report_of
from tests.test_sweep import EVERYTHING, sample

GAMES = ["40k-10e", "40k-11e", "40k-11e-leaders", "aos-4e-2026-03"]


@pytest.mark.parametrize("name", GAMES + ["aos-4e"] * EVERYTHING)
def test_weapon_lines_and_keywords_are_understood(corpus, name):
    (data,), (game,) = corpus.data(name), corpus.games(name)
    found = survey_weapons(game, [data.system, *data.factions])
    print(f"\n{name}: {found.lines_read:.2f}% of {found.lines} lines, but {found.unread}")
    print(f"{found.keywords_known:.2f}% of {found.keywords} keywords, but {found.unknown}")
    assert found.lines_read >= 99
    assert found.keywords_known >= 95


@pytest.mark.parametrize("folder", ARCHIVES)
def test_the_units_of_real_lists_can_fight_each_other(shared, community, folder):
    game, odd = community(ARCHIVES[folder]), []
    for file in sample(sorted((shared / "corpus/text" / folder).glob("*.txt")), 3):
        report = report_of(file.read_text("utf-8"), [game])
        rule = attack_rule(report.tree)
        units = fighters(report, rule)
        for unit, target in zip(units, [*units[1:], *units[:1]], strict=True):
            if target.unreadable:
                odd.append(target.unreadable)
                continue
            result = damage(unit, target, rule, (False, True))
            assert sum(result.wounds) == pytest.approx(1)
            odd += [f"{unit.title} is unarmed"] * (
                "factionterrain" not in unit.keywords and not any(result.phases)
            )
    assert not odd
