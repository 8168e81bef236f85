"""Running the site: settings, the HTTP server, the database and its backups."""
