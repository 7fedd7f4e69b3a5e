"""The site's translations: finding the messages, keeping the catalogues, and applying them."""

NAMES = {
    "en": "English",
    "zh-Hant": "繁體中文",
    "zh-Hans": "简体中文",
    "vi": "Tiếng Việt",
    "es": "Español",
}
"""Each language in itself, by its code."""
TRANSLATED = [code for code in NAMES if code != "en"]
