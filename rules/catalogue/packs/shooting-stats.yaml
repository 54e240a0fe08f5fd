# The columns that a shooting rule reads where it names none. Data files may leave them out, and
# stored releases have done so. Never change a value: a release must not change.
aim_stat: Aim
range_stat: Range
shots_stat: Shots
strength_stat: Strength
piercing_stat: AP
area_stat: Area
wounds_stat: Wounds
health_stat: Health
resilience_stat: Resilience
armour_stat: Armour
special_save_stat: Special Save
direct_hit: Direct Hit
