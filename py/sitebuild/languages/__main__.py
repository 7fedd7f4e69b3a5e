"""python -m sitebuild.languages: brings the catalogues in step with the source."""

from sitebuild.languages import TRANSLATED, catalogues, extraction

template = extraction.extract()
for code in TRANSLATED:
    catalogues.update(code, template)
    count = len(list(catalogues.missing(catalogues.read(code), template)))
    print(f"translations/{code}.po: {count} of {len(template)} messages to translate")
