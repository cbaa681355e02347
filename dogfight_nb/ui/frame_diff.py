"""Encodes a page as edits to the one before it, since a click can bring a dozen nearly alike."""

# New markup, or the [start, stop] of a stretch of the earlier page. Both count in tags.
Edit = str | list[int]


def edits(before: str, after: str) -> list[Edit]:
    """List the edits from which static/frame_diff.js can build `after`, given `before`."""
    old = before.split("<")
    first_at = {tag: place for place, tag in reversed(list(enumerate(old)))}
    parts: list[Edit] = []
    stretch: list[int] | None = None
    for tag in after.split("<"):
        if stretch and stretch[1] < len(old) and old[stretch[1]] == tag:
            stretch[1] += 1
        elif tag in first_at:
            parts.append(stretch := [first_at[tag], first_at[tag] + 1])
        else:
            parts.append(tag)
            stretch = None
    return parts
