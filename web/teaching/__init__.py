"""Teaching newcomers: the coach at a table, practice, progress and the rule pages."""
