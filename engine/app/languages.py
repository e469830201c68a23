"""The languages that there are. Each but English has a PO file in page/languages/."""

# By its code, each with its own name for itself.
LANGUAGES = (
    ("en", "English"),
    ("es", "Español"),
    ("de", "Deutsch"),
    ("zh", "简体中文"),
    ("ar", "العربية"),
)
