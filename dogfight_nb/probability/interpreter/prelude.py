# mypy: ignore-errors
"""Python's built-ins that call back into the program, written again for the interpreter to run.

These functions are never called directly. A leading underscore keeps each from hiding the real
one, and `functions` lists which real one it stands for.
"""


def start(rule, chance):
    return rule(chance)


def trial_inside(rule, chance):
    """`given` runs this frame again from the top, so its arguments must outlast the call."""
    return (rule(chance), rule, chance)[0]


def call(function):
    return function()


def each(items):
    for item in items:  # noqa: UP028
        yield item


def construct(instance, initialise):
    if initialise() is not None:
        raise TypeError
    return instance


def store_default(table, key, factory):
    table[key] = value = factory()
    return value


def extend(items, more):
    for item in more:
        items.append(item)


def extended(items, more):
    extend(items, more)
    return items


def equal(ones, others, is_negated):
    for place in range(len(ones)):
        if ones[place] != others[place]:
            return is_negated
    return not is_negated


def contains(items, wanted, is_negated):
    for item in items:
        if item == wanted:
            return not is_negated
    return is_negated


def shared_members(items, known, kind):
    return kind([item for item in items if item in known])


def same_members(items, known, is_negated):
    is_same = all([item in known for item in items]) and len(set(items)) == len(known)  # noqa: C419
    return is_same != is_negated


def index(items, wanted):
    for place, item in enumerate(items):
        if item == wanted:
            return place
    raise ValueError


def remove(items, wanted):
    del items[index(items, wanted)]


def deal(chance, pile, count):
    hand = []
    for _ in range(count):
        hand.append(chance.draw(pile))
    return hand


def draw_until(chance, wanted, pile, discards):
    while pile:
        card = chance.draw(pile)
        if card in wanted:
            return card
        discards.append(card)
    return None


def _any(items):
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items):
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _next(items, *default):
    for item in items:
        return item
    (value,) = default
    return value


def _enumerate(iterable, start=0):
    return _numbered(iter(iterable), start + 0)


def _numbered(items, number):
    for item in items:
        yield number, item
        number += 1


def _zip(*iterables, strict=False):
    iterators = ()
    for items in iterables:
        iterators += (iter(items),)
    return _pairs(*iterators, strict) if len(iterators) == 2 else _rows(iterators, strict)


def _pairs(ones, others, strict):
    for one in ones:
        for other in others:
            yield one, other
            break
        else:
            if strict:
                raise ValueError
            return
    if strict:
        for _ in others:
            raise ValueError


def _rows(iterators, strict):
    if strict:
        raise NotImplementedError
    while iterators:
        row = ()
        for items in iterators:
            for item in items:
                row += (item,)
                break
            else:
                return
        yield row


def _map(function, items, *more):
    if more:
        return (function(*row) for row in zip(items, *more))  # noqa: B905
    return (function(item) for item in items)


def _filter(function, items):
    if function is None:
        return (item for item in items if item)
    return (item for item in items if function(item))


def _reversed(items):
    return _backwards(items, len(items))


def _backwards(items, place):
    while 0 < place <= len(items):
        place -= 1
        yield items[place]


def best(is_better, items, key, *default):
    is_first = True
    for item in items:
        score = key(item)
        if is_first:
            found, best_score, is_first = item, score, False
        elif is_better(score, best_score):
            found, best_score = item, score
    if is_first:
        (found,) = default
    return found


def sorted_by(items, key, reverse):
    items = list(items)
    sign = -1 if reverse else 1
    keys = sorted([(key(item), sign * place) for place, item in enumerate(items)], reverse=reverse)
    if len(keys) > 1:  # Equal keys were told apart by place, but Python would compare them.
        _ = keys[0][0] < keys[1][0]
    return [items[sign * place] for _, place in keys]


def sort(items, *, key=None, reverse=False):
    unsorted = items.copy()
    items.clear()  # Python's list is empty while the keys are called.
    ordered = sorted(unsorted, key=key, reverse=reverse)
    if items:
        raise ValueError
    items += ordered


def _reduce(function, items, *initial):
    items = iter(items)
    value = next(items) if not initial else initial[0]
    for item in items:
        value = function(value, item)
    return value


def _count(start=0, step=1):
    while True:
        yield start
        start += step


def _cycle(items):
    return _round_and_round(iter(items))


def _round_and_round(items):
    saved = ()
    for item in items:
        yield item
        saved += (item,)
    while saved:
        for item in saved:
            yield item


def _chain(*iterables):
    return (item for items in iterables for item in items)


def _pairwise(items):
    return _neighbours(iter(items))


def _neighbours(items):
    for last in items:
        for item in items:
            yield last, item
            last = item
        return


def _accumulate(items, func=None):
    return _running(iter(items), func)


def _running(items, function):
    for total in items:
        yield total
        for item in items:
            total = total + item if function is None else function(total, item)
            yield total
        return
