"""Tells browsers that something changed. A signal names a topic and carries nothing else."""
