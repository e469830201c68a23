"""Learning 3×3 by a table, and exact measures of any player that a table can describe."""
