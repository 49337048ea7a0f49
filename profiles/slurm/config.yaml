# snakemake --profile profiles/slurm, with snakemake-executor-plugin-slurm installed.
executor: slurm
jobs: 50           # submissions in the queue at once
cores: 8           # for one submission; its jobs beyond that run one after another
local-cores: 1     # on the submitting host, for downloads and the corpus check
retries: 2         # each with twice the memory and time
latency-wait: 60   # seconds for a shared file system to show a file

# This works with or without Slurm's accounting. If your site wants an account or a partition,
# fill in default-resources.
slurm-status-command: squeue
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition

# Most jobs take under a second, so like ones share a submission.
groups:
  synthesise: corpus
  vcc2016_labels: corpus
  record_settings: corpus
  plot_topology: corpus
  token_features: features
  sentence_features: features
  spectra: features
  align: align
  survey_sentences: survey
  list_sets: survey
  gather: gather
  grow: grow
  sweep: sweep
  examine: examine
  train: train
  cross_validate: cross_validate
  score: scores
  score_table: scores
  plot_scores: scores
  variance_tables: tables
  plot_words: tables
  plot_pair: tables
  sensitivity: sensitivity
  plot_sensitivity: sensitivity
  uncertainty: statistics
  details: statistics
  plot_confusions: statistics
  enhanced_scores: comparison
  choose_types: comparison
  compare: comparison
  plot_evidence: comparison
group-components:
  corpus: 64
  features: 32
  align: 8
  survey: 2
  gather: 5
  grow: 64
  sweep: 64
  examine: 32
  train: 64
  cross_validate: 18
