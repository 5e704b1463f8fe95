"""A Wayland desktop, through its portal and PipeWire."""
