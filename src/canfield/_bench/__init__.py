"""What `canfield bench` times, and the peer that it can time beside it."""
