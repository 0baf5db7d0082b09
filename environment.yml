# The instructor's environment: conda env create -f environment.yml
# It names the same packages as pyproject.toml, and tests/publishing checks that it does.
name: intro-ml-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyter>=1.1
  - numpy>=2.0
  - scipy>=1.15
  - threadpoolctl>=3.5
  - matplotlib-base>=3.9
  - ipywidgets>=8.1
  - pillow>=10
  - pandas>=2.2
  - scikit-learn>=1.6
  - nbgrader>=0.9.5,<0.10
  - jsonschema>=4.18,<4.25
  - typer>=0.16
  - rich>=13.9
  - jupytext>=1.18.1
  - sqlalchemy>=2.0
  - jinja2>=3.1
  - mistune>=3.0
  - alembic>=1.12
  - filelock>=3.16
  - platformdirs>=4.2
  - psutil>=6.0
  - latex2mathml>=3.77
  - nh3>=0.3
  - pygments>=2.18
  - pyyaml>=6.0
  - ipython>=8.24
  - matplotlib-inline>=0.1.7
  - pip
  - pip:
      # conda-forge lacks these two.
      - py-landlock>=0.1.1; sys_platform == 'linux'
      - pyseccomp>=0.1.2; sys_platform == 'linux'
      - --editable .
