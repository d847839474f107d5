"""Finding how the office decided before."""
