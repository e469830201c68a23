"""The thin DOM layer: it translates events, performs effects and paints. It starts in boot.py."""
