"""Starting the site's processes, and keeping them alive."""
