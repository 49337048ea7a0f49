data_dir: resources
demo:
  identification:
    sentences: 200
    speakers: 5
  seed: 0
  token_variation: 1.0
  variance:
    sessions: 4
    speakers: 11
    takes: 8
downloads:
  fsdd:
  - https://github.com/Jakobovski/free-spoken-digit-dataset/archive/refs/tags/v1.0.10.zip
  vcc2016:
  - https://datashare.is.ed.ac.uk/bitstream/handle/10283/2211/vcc2016_training.zip
  - https://datashare.is.ed.ac.uk/bitstream/handle/10283/2211/evaluation_all.zip
figures:
  dpi: 200
  pair: null
  speaker: null
  word: null
identification:
  classes:
  - NA
  - VO
  corpus:
    audio: audio/{speaker}/{sentence}.wav
    transcripts: transcripts.tsv
  duration_threshold: 1.0
  exclude: []
  extra_models: []
  models:
  - V1
  passes: 10
  rate: 20000
  sentences_per_set: 50
  speakers: all
  unknown: null
name: study
speaker_table: null
statistics:
  resamples: 2000
  seed: 0
variance:
  alpha: 0.01
  codewords: 16
  corpus:
    manifest: tokens.csv
    spans: vocalic
  exclude: []
  first_segmentation: distance
  max_tokens: null
  min_length: 0.5
  order: 12
  rate: 10000
  sessions: pooled
  speakers: all
  states: null
  vocalic:
    floor_db: 25.0
    voicing: 0.35
  words: all
