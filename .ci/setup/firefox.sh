# A second browser for the pupil's page.
debian firefox-esr
