"""From a seed to a deal, singly and in bulk."""
