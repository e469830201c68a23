"""The parts of the product that load on demand. None has a page of its own, or knows of one."""
