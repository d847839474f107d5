"""What each kind of letter says about its case. Code writes every sentence that holds a figure."""
