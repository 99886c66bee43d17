"""The game itself, in plain Python: cards, rules, positions, deals and the reference engine."""
