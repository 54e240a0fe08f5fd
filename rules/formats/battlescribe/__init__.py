"""BattleScribe and New Recruit files."""
