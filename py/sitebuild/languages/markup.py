"""The words in HTML: each run of text, and the attributes that people read or hear."""

import html
import re
from collections.abc import Callable
from html.parser import HTMLParser

SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "label", "placeholder", "title"}
WORDLESS_TAGS = {"code", "noscript", "script", "style", "svg"}
# Two letters together, so that the name of a key such as D is no message.
_WORD = re.compile(r"[^\W\d_]{2}")


def translate(page: str, gettext: Callable[[str], str]) -> str:
    """The page with its words replaced, but for those inside `translate="no"`."""
    translator = _Translator(gettext)
    translator.feed(page)
    translator.close()
    return "".join(translator.output)


def messages(page: str) -> list[str]:
    found: list[str] = []

    def note(message: str) -> str:
        found.append(message)
        return message

    translate(page, note)
    return found


class _Translator(HTMLParser):
    def __init__(self, gettext: Callable[[str], str]) -> None:
        super().__init__()
        self.output: list[str] = []
        self._gettext = gettext
        self._left_alone: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._left_alone:
            self._left_alone += [tag] if tag == self._left_alone[0] else []
        elif tag in WORDLESS_TAGS or ("translate", "no") in attrs:
            self._left_alone = [tag]
        self.handle_startendtag(tag, attrs)

    def handle_startendtag(self, _tag: str, attrs: list[tuple[str, str | None]]) -> None:
        source = self.get_starttag_text() or ""
        for name, value in attrs:
            if value and name in SPOKEN_ATTRIBUTES and not self._left_alone:
                attribute = f' {name}="{html.escape(self._words(value))}"'
                source = attribute.join(re.split(rf'\s{name}="[^"]*"', source))
        self.output.append(source)

    def handle_endtag(self, tag: str) -> None:
        if self._left_alone[-1:] == [tag]:
            self._left_alone.pop()
        self.output.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        text = data if self._left_alone else self._words(data)
        self.output.append(text if self.cdata_elem else html.escape(text, quote=False))

    def handle_comment(self, data: str) -> None:
        self.output.append(f"<!--{data}-->")

    def handle_decl(self, decl: str) -> None:
        self.output.append(f"<!{decl}>")

    def _words(self, text: str) -> str:
        if not _WORD.search(text):
            return text
        return text.replace(text.strip(), self._gettext(re.sub(r"[ \n]+", " ", text.strip())))
