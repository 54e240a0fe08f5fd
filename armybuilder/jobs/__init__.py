"""Long work, done by a worker process while a page shows its progress."""
