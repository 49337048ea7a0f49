# Every setting and its default. A file of your own holds only what differs: see docs/config.md.

name: null                  # the folder in results/; by default your config file's stem
data_dir: resources         # the folder of the public corpora, which are downloaded if missing
speaker_table: null         # a table with a row for each speaker
speaker_columns: [group, sex]  # the speaker table's columns that pass through to the results

variance:
  corpus: demo              # the repeated words
  speakers: all             # the speakers to analyse: all, or a list
  words: all                # the words to analyse: all, or a list
  exclude: []               # recordings to leave out
  max_tokens: null          # use only the first so many usable tokens of each cell
  sessions: pooled          # separate gives each recording session a cell of its own
  alpha: 0.01               # the level of Hotelling's test, which stops growth
  states: null              # a fixed count of states, in place of growth
  contrast: null            # compare by session or by a speaker table's column; by default group
  first_segmentation: distance  # states start with equal distances, or (uniform) equal times
  rate: 10000               # the analysis rate in Hz, unless the corpus's own is lower
  order: 12                 # the order of linear prediction, and the number of cepstra
  min_length: 0.5           # leave out tokens shorter than this share of their cell's median
  vocalic:
    floor_db: 25            # the vocalic part is within so many dB of the loudest voiced frame
    voicing: 0.35           # how periodic a voiced frame is at least
  codewords: 16             # each speaker's codewords, in the test of VQ identification

identification:
  corpus: demo              # the known speakers' sentences
  speakers: all             # the speakers to analyse: all, or a list
  exclude: []               # recordings to leave out
  sessions: across          # train and test on different sessions if known; pooled ignores them
  sentences_per_set: 50     # the size of each set; a split across sessions uses all sentences
  classes: [AP, FR, NA, PL, VO]  # approximants, fricatives, nasals, plosives, vowels; or your own
  models:                   # the model types; a list of yours replaces the paper's 35
    [V1, V1f, V2, V4, V8, V16, V32, E2s1, E3s1, E4s1, E2s3, E2s4,
     L2s11, L2s21, L2s22, L2s33, L3s111, L3s211, L3s121, L3s221, L3s212, L3s222, L3s321,
     L3s332, L3s323, L3s333, L4s1111, L4s2222,
     S3s111, S3s222, S3s333, S4s1111, S4s2112, S4s2222, S5s22122]
  extra_models: []          # further types
  rate: 20000               # the analysis rate in Hz, unless the corpus's own is lower
  passes: 10                # passes of Baum-Welch training
  duration_threshold: 1.0   # how many standard deviations from the mean SHORT and LONG begin
  embedding: null           # resemblyzer adds a pretrained network; it needs the extra embedding
  voices: null              # a saved voices.npz, in place of enrolling the corpus
  unknown: null             # the recordings whose speaker is to be found

figures:
  dpi: 200                  # the resolution of the PNG files
  speaker: null             # the speaker of the variance study's Figure 2; by default the first
  word: null                # the word of its Figure 3; by default that which best shows the effect
  pair: null                # the two speakers of its Figure 3; by default those who best show it

report:
  audio: false              # whether report.html holds each take's audio; voices are personal data

statistics:
  resamples: 2000           # resamples for each bootstrap interval
  seed: 0                   # the seed of the resampling

demo:
  seed: 0                   # the seed of the synthetic voices
  token_variation: 1.0      # how much a speaker's tokens differ; 0 leaves only timing and noise
  variance:
    speakers: 11            # speakers of the four words
    sessions: 4             # sessions of each speaker
    takes: 8                # takes of each word in a session
  identification:
    speakers: 5             # speakers of the sentences
    sentences: 200          # sentences of each speaker

downloads: {}               # other addresses for the archives of a public corpus, by its name
