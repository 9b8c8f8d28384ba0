"""Each format's SQL script, and where SQL is not enough, the Python that follows it in the same transaction."""
