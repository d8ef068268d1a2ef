"""All the SQL, and the migration runner."""
