"""What runs inside a Pyodide worker."""
