"""PostgreSQL, with waits that end, and nothing that a pooler such as PgBouncer would lose."""
