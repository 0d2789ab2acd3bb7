"""Users, guests, tokens and preferences, and the few tools that every app above shares."""
