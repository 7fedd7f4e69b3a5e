"""The results of `pannine.studies` as sheets, for the Lab, the commands and the report alike."""
