"""The Studio, where a designer writes a game. Only `page` touches the browser."""
