"""The app that every part stands on: session, router, presses and recovery."""
