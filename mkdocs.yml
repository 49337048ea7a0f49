site_name: phonovar
theme: readthedocs
use_directory_urls: false  # so that the built site opens from a folder
exclude_docs: "*.py*"
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
nav:
  - index.md
  - Tutorials: [tutorial-consistency.md, tutorial-voices.md, notebook.md]
  - Using it: [own-recordings.md, segmenting.md, consistency.md, voices.md, report.md, config.md, cluster.md]
  - Reference: [glossary.md, reference/settings.md, outputs.md, reference/library.md]
  - Background: [methods.md, results.md, performance.md, contributing.md]
