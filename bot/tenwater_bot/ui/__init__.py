"""What people see: the terminal view, charts, GIFs and the HTML report."""
