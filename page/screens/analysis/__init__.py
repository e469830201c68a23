"""What the analysis board does on the page besides its bindings."""
