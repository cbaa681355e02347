"""A live class: the lab in a room, with the teacher setting the pace."""
