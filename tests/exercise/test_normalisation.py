def test_a_setup_may_be_indented(grading):
    toml = '[[check]]\nvalue = "b"\nsetup = """\n  b = a\n  if a:\n    b += 1\n"""'
    grade = grading(toml, "a = 1")
    assert (grade("a = 1").passed, grade("a = 2").passed) == (True, False)
