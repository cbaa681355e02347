"""A club's files: its roster as a spreadsheet, and a campaign that saves itself."""
