"""The sample office, with a few weeks of work already done in it."""
