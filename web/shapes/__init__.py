"""The JSON that the pages are sent. `.ci/page_types.py` makes their scripts' types from these."""
