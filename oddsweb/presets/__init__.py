"""Games and their saved questions: the only code that uses the database."""
