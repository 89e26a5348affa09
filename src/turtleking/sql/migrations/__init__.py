"""The schema's migrations, which Alembic runs, and the reading of older dumps."""
