"""The built site, as files to write and to publish."""
