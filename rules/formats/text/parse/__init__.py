"""What a text says, before any of its names is looked up."""
