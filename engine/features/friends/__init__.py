"""Games with a friend on another device, by link or live."""
