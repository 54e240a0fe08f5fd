"""Who may join whom, from the data's associations, and else from the text of abilities."""
