"""Rules for an exception in a running program. Their evidence is a `CrashSite`."""
