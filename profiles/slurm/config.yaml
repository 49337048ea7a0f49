# snakemake --profile profiles/slurm, with snakemake-executor-plugin-slurm installed.
executor: slurm
jobs: 50           # submissions in the queue at once
cores: 8           # for one submission; its jobs beyond that run one after another
local-cores: 1     # on the submitting host, for downloads and the corpus check
retries: 2         # each with twice the memory and time
latency-wait: 60   # seconds for a shared file system to show a file

# This works with or without Slurm's accounting.
slurm-status-command: squeue

# For the rules that do not ask for their own. If your site wants an account or a partition, add it.
default-resources:
  mem_mb: (600 + 4 * input.size_mb) * 2 ** (attempt - 1)
  runtime: (5 + input.size_mb // 100) * 2 ** (attempt - 1)
  # slurm_account: my-account
  # slurm_partition: my-partition

# Most jobs take a second or so, so like ones share a submission.
groups:
  synthesise: corpus
  token_features: tokens
  read_sentences: sentences
  features: features
  gather: gather
  grow: grow
  reliability: reliability
  train: train
  cross_validate: cross_validate
  compare_unknown: unknown
  score: scores
  tabulate_scores: scores
  plot_scores: scores
  tabulate_cells: tables
  plot_variance: tables
  print_shares: tables
  uncertainty: statistics
  breakdown: statistics
  propose: comparison
  compare: comparison
  plot_statistics: comparison
group-components:
  corpus: 64
  tokens: 32
  sentences: 16
  features: 32
  gather: 10
  grow: 32
  reliability: 32
  train: 18
  cross_validate: 4
  unknown: 8
