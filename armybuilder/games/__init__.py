"""Game data: the draft that admins edit, its releases, and importing."""
