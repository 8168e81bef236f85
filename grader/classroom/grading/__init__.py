"""The site's grading: the queue of jobs, stored attempts, progress and marks."""
