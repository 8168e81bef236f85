"""Turn a program's text into code that counts its steps and keeps to the policy."""
