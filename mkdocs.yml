site_name: dogfight_nb
site_description: Air-combat games to play in a Jupyter cell, with every chance exact.
site_dir: build/manual
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # The manual then loads nothing from other sites.
  features: [navigation.tabs, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

hooks: [tools/manual.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            merge_init_into_class: true
            members_order: source
            filters: ["!^_"]
            docstring_section_style: list
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false # A game's options come through **options.

nav:
  - Start: index.md
  - Play:
      - Playing: guides/playing.md
      - Puzzles: guides/puzzles.md
      - Playing a friend: guides/rooms.md
      - Opponents: guides/opponents.md
      - Hints and the debrief: guides/debrief.md
      - The games:
          - ACES: games/aces.md
          - Dogfight Circuit: games/circuit.md
          - Dogfight Squadron: games/squadron.md
          - WW2 Dogfight: games/ww2.md
          - The Korean air war: games/korea.md
          - Running a club: guides/running-a-club.md
  - Teach:
      - Teaching: guides/teaching.md
      - Your own question: guides/builder.md
      - Pictures of chance: guides/pictures.md
      - Links and codes: guides/links.md
      - Hosting: guides/hosting.md
  - Program:
      - Probability: guides/probability.md
      - The lab: guides/lab.md
      - Driving games: guides/driving-games.md
      - Simulation: guides/simulation.md
      - Adding a game: guides/adding-a-game.md
      - Adding a house rule: guides/house-rules.md
  - Reference:
      - reference/widgets.md
      - reference/probability.md
      - reference/teaching.md
      - reference/games.md
      - reference/errors.md
      - The kit:
          - reference/kit.md
          - reference/kit-drawing.md
          - reference/kit-teaching.md
          - reference/kit-files.md
          - reference/kit-checking.md
      - Changelog: CHANGELOG.md
  - Internals:
      - Contributing: CONTRIBUTING.md
      - internals/architecture.md
      - internals/glossary.md
      - internals/screens.md
      - internals/lab.md
      - internals/rooms.md
      - internals/threads.md
      - internals/exactness.md
      - internals/interpreter.md
      - Formats:
          - internals/formats/saved-games.md
          - internals/formats/korea.md
          - internals/formats/built-questions.md
          - internals/formats/lab-work.md
          - internals/formats/codes.md
          - internals/formats/rooms.md
          - internals/formats/browser-storage.md
      - internals/measurements.md
