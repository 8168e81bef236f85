"""What a wrong value shows about its cause."""
