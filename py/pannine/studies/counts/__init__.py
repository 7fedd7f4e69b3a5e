"""Finding and rating card counts. docs/mathematics.md explains the method."""
