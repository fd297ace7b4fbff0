"""Benchmarks print Markdown tables, which `--write` puts into docs/performance.md."""


def table(header, *rows):
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    print("\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]]), end="\n\n", flush=True)


def times(ratio):
    return f"{ratio:.{0 if ratio > 9.95 else 1 if ratio > 3 else 2}f} times"


def span(values, unit, digits=0):
    low, high = (f"{value:.{digits}f}" for value in (min(values), max(values)))
    return f"{low} {unit}" if low == high else f"{low} to {high} {unit}"
