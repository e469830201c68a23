"""The lab, whose pictures need a painter of their own."""
