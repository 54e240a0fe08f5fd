"""What people have closed, so that restoring an older backup does not open it again."""
