# What the jobs need under --sdm conda. The pins are those of requirements.txt.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - av==19.2.0
      - charset-normalizer==3.5.3
      - espeakng-loader==0.2.4
      - inflect==7.6.0
      - jinja2==3.1.6
      - jsonschema==4.26.0
      - lazy-loader==0.6
      - matplotlib==3.11.2
      - numpy==2.4.6
      - pandas==3.1.2
      - phonemizer==3.6.0
      - pocketsphinx==5.1.1
      - pooch==1.9.0
      - praat-parselmouth==0.4.7
      - pympi-ling==1.71
      - pyyaml==6.0.5
      - requests==2.34.2
      - scipy==1.17.1
      - snakemake==9.27.2
      - soundfile==0.14.0
      - soxr==1.2.0
      - tqdm==4.70.2
