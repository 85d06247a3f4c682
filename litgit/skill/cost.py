"""What it takes to have a model distil books, in tokens and in money."""

from dataclasses import dataclass

READING_FACTOR = 1.3  # slices overlap, and each comes with instructions
_MILLION = 1_000_000


@dataclass(frozen=True)
class Prices:
    """For a million tokens, in whatever currency the user thinks in."""

    input: float
    output: float

    def money(self, input_tokens: int, output_tokens: int) -> float:
        return round((input_tokens * self.input + output_tokens * self.output) / _MILLION, 6)


@dataclass(frozen=True)
class Cost:
    input_tokens: int
    output_tokens: int
    money: float | None  # None without prices

    def describe(self) -> str:
        tokens = f"about {self.input_tokens:,} tokens in and {self.output_tokens:,} out"
        if self.money is None:
            return f"{tokens}; --price-in and --price-out put that in money"
        return f"{tokens}, or {self.money:,.{4 if 0 < self.money < 0.1 else 2}f} at your prices"


def estimate_cost(source_tokens: int, output_tokens: int, prices: Prices | None = None) -> Cost:
    read = round(source_tokens * READING_FACTOR)
    return Cost(read, output_tokens, prices.money(read, output_tokens) if prices else None)
