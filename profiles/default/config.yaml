# The default scheduler solves an optimisation problem at every step, which costs more than a job.
scheduler: greedy
# What a killed run left unfinished is simply made again.
rerun-incomplete: true
# Not `code`, which goes by a script's time: each rule's `code` parameter goes by what it does.
rerun-triggers: [input, mtime, params, software-env]
quiet: host
