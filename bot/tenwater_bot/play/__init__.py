"""The play loop and its guards."""
