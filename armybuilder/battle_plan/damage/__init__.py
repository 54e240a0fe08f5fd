"""The pages on what kills what: one unit against one, and the grid."""
