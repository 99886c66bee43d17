site_name: canfield
site_description: Decide Canfield (Demon) solitaire deals
use_directory_urls: false # so that links work in a copy opened from the disk

theme:
  name: material
  font: false # web fonts would be an outside request
  features: [navigation.sections, navigation.footer, content.code.copy]

# Strict mode makes each warning an error.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

nav:
  - Home: index.md
  - rules.md
  - glossary.md
  - Guide:
      - guide/usage.md
      - guide/stuck.md
      - guide/batches.md
      - guide/surveys.md
      - guide/certificates.md
      - guide/analysis.md
      - guide/libraries.md
      - guide/fair-play.md
      - guide/play.md
      - guide/c.md
      - guide/javascript.md
      - guide/benchmarks.md
  - Reference:
      - reference/api.md
      - reference/cli.md
      - reference/formats.md
      - reference/http.md
      - reference/limits-and-errors.md
      - reference/compatibility.md
  - Results:
      - results/win-rates.md
      - results/performance.md
  - Internals:
      - internals/architecture.md
      - internals/search.md
      - internals/algorithm.md
      - internals/restricted-rules.md
      - internals/lemmas.md
      - internals/shortest-and-hints.md
      - internals/fair-players.md
      - internals/testing.md
