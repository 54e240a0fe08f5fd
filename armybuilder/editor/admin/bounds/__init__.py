"""The plain Min and Max fields, which show and edit the limits that are in force on a row."""
