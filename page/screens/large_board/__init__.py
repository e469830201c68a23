"""What only a large board needs of the page."""
