"""A designer's tools: editing a game file, reviewing it, solving its pays and reporting on it."""
