"""Pictures of the evolving opponent, its earlier champions, and its settings."""
