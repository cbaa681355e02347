"""The probability lab, the lessons and the classroom, as screens."""
