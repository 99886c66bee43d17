from canfield._engine import Table as Table
