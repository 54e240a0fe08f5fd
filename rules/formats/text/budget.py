from rules.budget import TimeBudget

# A real list takes a tenth of a second, and the longest half a second.
READING = TimeBudget(3, "This text takes too long to read while you wait.")
