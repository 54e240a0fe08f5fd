"""How much one list, and one player, may store. A limit refuses growth, and removes nothing."""

from armybuilder.throttle.limits import Rate

# One list. The largest real roster that we have has 190 parts, and 25 KB as it is stored.
# Its detachments, units and options, with which the time of an edit grows.
MAX_PARTS = 2_000
# The document of one version.
MAX_LIST_BYTES = 500_000
MAX_VERSIONS = 20_000
# Revoked links count, as they are kept to tell their holders.
MAX_LINKS = 100

# One player. Lists in the bin count.
MAX_LISTS = 5_000
MAX_EVENTS = 200
# The lists in all those events, with their texts and reasons.
MAX_EVENT_BYTES = 500 * 10**6
# Games that are over, and those in play with examples and with other players' lists.
MAX_BATTLES = 1_000
# The documents of every version of every list.
MAX_PLAYER_BYTES = 500 * 10**6

# Edits of a list or its battle plan, and steps of a game. A hall shares one address.
PLAYER_EDITS = Rate(300, 60, "edits by you")
ADDRESS_EDITS = Rate(6_000, 60, "edits from your network")
# An edit counts once for each of these that its list has begun: 10 times for the largest list.
PARTS_PER_EDIT = 200
BYTES_PER_EDIT = 50_000
