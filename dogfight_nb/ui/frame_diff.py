"""Says a page in terms of the one before it. One click can bring a dozen pages, nearly alike."""

# New markup, or the [start, stop] of a stretch of the earlier page. Both count in tags.
Edit = str | list[int]


def edits(before: str, after: str) -> list[Edit]:
    """`after`, for static/frame_diff.js to put together from `before`."""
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
