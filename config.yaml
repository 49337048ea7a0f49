# Every setting and its default. A file of your own holds only what differs: see docs/config.md.

name: null                  # results go to results/<name>/; by default your config file's stem
data_dir: resources         # holds the public corpora, each downloaded if it is missing
speaker_table: null         # a table with a row for each speaker
speaker_columns: [group, sex]  # those of its columns that pass through to the CSV files

variance:
  corpus: demo              # demo, fsdd, or a mapping that describes your recordings
  speakers: all             # or a list
  words: all                # or a list
  exclude: []               # recordings to leave out
  max_tokens: null          # the first so many usable tokens of each cell
  sessions: pooled          # or separate: a cell for each recording session
  alpha: 0.01               # the level of Hotelling's test, which stops growth
  states: null              # a fixed state count in place of growth
  contrast: null            # session, or a column of the speaker table; by default its group
  first_segmentation: distance  # or uniform
  rate: 10000               # Hz, or the corpus's most common rate if that is lower
  order: 12                 # of the linear prediction, and the number of cepstra
  min_length: 0.5           # leave out tokens shorter than this share of their cell's median
  vocalic:
    floor_db: 25            # the vocalic part is within this of the word's loudest voiced frame
    voicing: 0.35           # and at least this periodic, from 0 to 1
  codewords: 16             # for each speaker, in the test of VQ identification

identification:
  corpus: demo              # demo, vcc2016, librispeech, or a mapping for your recordings
  speakers: all             # or a list
  exclude: []               # recordings to leave out
  sessions: across          # train and test on different sessions, if they are known; or pooled
  sentences_per_set: 50     # or all; a split across sessions always uses all
  classes: [AP, FR, NA, PL, VO]  # approximants, fricatives, nasals, plosives, vowels; or your own
  models:                   # the paper's 35 types; a list of yours replaces them
    [V1, V1f, V2, V4, V8, V16, V32, E2s1, E3s1, E4s1, E2s3, E2s4,
     L2s11, L2s21, L2s22, L2s33, L3s111, L3s211, L3s121, L3s221, L3s212, L3s222, L3s321,
     L3s332, L3s323, L3s333, L4s1111, L4s2222,
     S3s111, S3s222, S3s333, S4s1111, S4s2112, S4s2222, S5s22122]
  extra_models: []          # added to them
  rate: 20000               # Hz, or the corpus's most common rate if that is lower
  passes: 10                # of Baum-Welch training
  duration_threshold: 1.0   # SHORT and LONG begin this many standard deviations from the mean
  embedding: null           # or resemblyzer, with the `embedding` extra
  voices: null              # a saved voices.npz, in place of enrolling the corpus
  unknown: null             # a mapping that describes recordings of unknown speaker

figures:
  dpi: 200                  # of the PNG files
  speaker: null             # for the variance study's Figure 2; by default the first
  word: null                # for its Figure 3; by default the word that shows the effect best
  pair: null                # two speakers for Figure 3; by default those who show it best

report:
  audio: false              # true puts every take's audio in report.html; voices are personal data

statistics:
  resamples: 2000           # for each bootstrap interval
  seed: 0                   # of the resampling

demo:
  seed: 0                   # of the synthetic voices
  token_variation: 1.0      # how much a speaker's tokens differ; 0 leaves only timing and noise
  variance: {speakers: 11, sessions: 4, takes: 8}
  identification: {speakers: 5, sentences: 200}

downloads: {}               # other addresses for the archives of a public corpus, by its name
