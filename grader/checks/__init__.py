"""The kinds of check: one module or folder each, which exports its `Kind` as `KIND`.

`core/` holds what they share. A kind is found by listing this folder, so nothing else names it.
"""
