"""Fill-in and reconciliation. Standard library only: no I/O and no clock."""
