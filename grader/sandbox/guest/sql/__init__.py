"""The school syllabus's part of MySQL, with no server.

`session.py` is the way in. sqlglot parses a query, `queries.py` and `expressions.py` write it anew
for SQLite, and `functions.py` supplies MySQL's meaning wherever the two differ. SQLite never sees
the pupil's own text, and only ever reads: the tables are plain data, in `tables.py`.
"""
