"""The page on which a list is edited, with its history and upgrades."""
