"""Exact odds, by counting in integers. Every outcome is settled through `pannine.rules`."""
