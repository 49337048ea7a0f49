# The default scheduler solves an optimisation problem at every step, which costs more than a job.
scheduler: greedy
# What a killed run left unfinished is simply made again.
rerun-incomplete: true
