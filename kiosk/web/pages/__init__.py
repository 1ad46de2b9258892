"""A module for each part of the site, with a Flask blueprint called `routes`."""
