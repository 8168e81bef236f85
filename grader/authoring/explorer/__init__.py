"""Find inputs for a solution by watching it run, as a coverage-guided fuzzer does.

This package runs inside the sandbox, where one run of a school program costs microseconds. So it
uses the standard library alone, and its modules import one another by relative names.
`grader.authoring.exploration` sends it there.
"""
