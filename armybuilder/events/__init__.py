"""Events: lists are handed in on one release and limit, judged, and published."""
