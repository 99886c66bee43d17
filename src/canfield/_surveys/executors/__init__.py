"""Where a survey's tasks are solved."""
