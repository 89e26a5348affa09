"""Games from files: backups, and typed sheets. The screens and the commands both use this."""
