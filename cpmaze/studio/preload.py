"""What the fork server loads once, so that no worker has to."""
