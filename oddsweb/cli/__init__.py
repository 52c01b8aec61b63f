"""The `oddsweb` command."""
