"""What every request goes through, and what all of them share."""
