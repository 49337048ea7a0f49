# Speaker identification across recording sessions: 14 readers of LibriSpeech, two chapters each.
# The corpus is downloaded into data_dir unless it is there.
name: across-sessions
identification:
  corpus: librispeech
