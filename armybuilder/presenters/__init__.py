"""The view data and the forms that several pages share."""
