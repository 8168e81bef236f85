"""Other things that a child can do with a runner, for `Sandbox.perform`.

A task travels with its job, so the fork server does not carry it. It is a module that imports only
what the runner does and other modules from here, and has `main(runner, programs, payload)`.
"""
