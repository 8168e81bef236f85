"""Rules for the limits and refusals of the sandbox. Their evidence is a `CrashSite`."""
