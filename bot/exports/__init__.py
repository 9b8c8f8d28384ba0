"""Files for other programs to read. They are always in English."""
