"""The JSON API, the bot accounts that play through it, and their tokens."""
