"""The thin DOM layer: it turns clicks, keys and storage into events, and paints the result."""
