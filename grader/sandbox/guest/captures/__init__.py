"""What can be collected once a run is over. A `plan.Capture` names one of these modules.

Each has `capture(runner, argument)`, whose result is sent back as encoded plain data. A capture
travels with its run, so it imports only the standard library, the plan's packages and what the
runner imports.
"""
