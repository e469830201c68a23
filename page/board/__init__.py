"""The board, which is painted and listened to from the first moment."""
