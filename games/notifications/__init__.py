"""What to say to whom and when, and the channels that carry it."""


class SendFailed(Exception):
    """Worth another try later."""


class SendRefused(SendFailed):
    """Another try would be refused too."""
