"""The reader that asks a language model, and believes only what code can check."""
