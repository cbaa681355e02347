"""The host's sheets and forms. Each fills the whole table."""
