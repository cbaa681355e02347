# Binder builds this before it copies the repository in, so postBuild installs the games.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - jupyterlab>=4.4
