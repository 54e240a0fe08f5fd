"""What one unit does to another. `damage.damage` is the way in."""
