"""The PostgreSQL that honka installs and runs under HONKA_HOME when no other is configured."""
