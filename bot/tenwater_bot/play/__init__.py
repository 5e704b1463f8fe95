"""The play loop: perceive, decide, guard. docs/architecture.md has the flow and the phases."""
