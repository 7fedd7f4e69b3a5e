"""The version, which the build and the mathematics report both read."""

VERSION = "0.4.0"
