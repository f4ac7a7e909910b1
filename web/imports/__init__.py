"""From a file to stored games. What is slow runs in a background process."""
