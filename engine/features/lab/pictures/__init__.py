"""The lab's pictures as SVG text, each with a caption and a table that say the same in words."""
