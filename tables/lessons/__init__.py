"""The guided first hands."""
