"""The database: tables, migrations, SQL functions and the embedded server."""
