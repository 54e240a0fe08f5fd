# It needs no rule. This only names the game to a player who pastes a list of it.
title: The 9th Age
signs: ['^\d{2,4} [-–] ']
