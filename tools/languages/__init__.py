"""Translations: finding the messages, keeping the PO files in step, and compiling them."""
