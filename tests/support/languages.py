"""Languages for the headless app, and one that is made up."""

import json
import re

from babel import Locale
from babel.messages.catalog import Catalog

from engine.text import Language
from tools.languages.extraction import template
from tools.site.languages import catalog_files


def pseudo(message):
    """With no Latin letter in it, apart from its placeholders."""
    return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "ж", message)


def pseudo_catalog(code):
    """It has only the messages that were extracted, so one that was missed stays English."""
    catalog = Catalog(code)
    for message in list(template())[1:]:
        forms = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        catalog.add(message.id, forms, locations=message.locations)
    return catalog


class Compiled(Language):
    """From the files that the page would fetch. Babel stands in for Intl.PluralRules."""

    def __init__(self, catalog):
        self._locale, self._messages = Locale.parse(catalog.locale_identifier), {}
        self.is_right_to_left = self._locale.text_direction == "rtl"
        for data in catalog_files(catalog).values():
            self._messages |= json.loads(data)

    def translation(self, message):
        return self._messages.get(message, message)

    def plural(self, one, other, count):
        return self._messages.get(f"{one}|{self._locale.plural_form(count)}", other)
