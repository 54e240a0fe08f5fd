"""Events: an organiser has many lists checked against one release and limit."""
