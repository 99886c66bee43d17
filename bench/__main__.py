"""The measurements that pytest-benchmark can't make, and the performance page."""

import click

from bench import bands, certificates, hard_deals, javascript, page, renew, win_rates

main = click.Group(
    help=__doc__,
    commands=[
        bands.bands,
        certificates.certify,
        hard_deals.hard_deals,
        javascript.javascript,
        page.page,
        renew.measure,
        renew.renew,
        win_rates.win_rates,
    ],
)

if __name__ == "__main__":
    main()
