"""`Sandbox.perform`, on the default sandbox."""

from grader.sandbox.execution import default_sandbox

perform = default_sandbox().perform
