"""Installing the site on a phone, and keeping opened lists on it."""
