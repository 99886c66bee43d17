"""Certify and check every loss in many deals, and print the costs. It takes over a CPU-hour."""

from bench.measures.certificates import row

SAMPLES = [("demon", 10**6, 100), ("demon", 100_000, None), ("canfield", 100_000, None)]

if __name__ == "__main__":
    for rules, deals, hardest in SAMPLES:
        print(
            f"{rules}: {f'the {hardest} hardest' if hardest else 'all'} losses in {deals:,} deals"
        )
        for name, figure in row(rules, deals, hardest).items():
            print(f"  {name}: {figure['value']:,.8g}", flush=True)
