"""Find inputs for a solution by watching it run, as a coverage-guided fuzzer does.

This package runs inside the sandbox, where one run of a school program costs microseconds. So it
uses the standard library alone, and its modules import one another by relative names.
`grader.authoring.exploration` sends it there.

To read it, start at `entry`, and follow the four stages:

1. Learn what the program takes. `asks` and `traits` read its code, `typed_line` watches what it
   does with an answer, and `sources` gives each input a shape (`shapes`, `samples`, `roles`).
2. Run it. `subject` runs one case, with `probes` in the code and values from `value_supply`.
3. Gather cases. `case_search` draws them, then edits them towards what the program compares.
4. Choose a few. `oddities` drops the unfair ones, and `case_selection` covers the `features`.
"""
