# The classroom's own tests again, on PostgreSQL and a worker, less those about SQLite's file.
.venv/bin/python -m tests.cluster.machines .venv/bin/pytest --quiet tests/classroom \
  --ignore tests/classroom/server/test_backups.py --ignore tests/classroom/server/test_faults.py \
  --ignore tests/classroom/test_released.py \
  --deselect tests/classroom/server/test_serving.py::test_a_first_start_needs_no_set_up_and_keeps_its_secrets \
  --deselect tests/classroom/server/test_serving.py::test_a_damaged_database_is_named_and_left_alone
