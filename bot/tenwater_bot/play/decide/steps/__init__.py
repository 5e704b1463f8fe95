"""What each phase does with a frame: one module and one `step` for each."""
