"""The tutorial's challenges and the class lesson."""
