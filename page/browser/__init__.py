"""One adapter for each of the browser's facilities."""
