"""Studies of any size, which can be stored, resumed and spread over many machines."""
