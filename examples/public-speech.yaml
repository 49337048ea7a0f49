# Both studies on real speech. The corpora are downloaded into data_dir unless they are there.
name: public
variance:
  corpus: fsdd
  words: ["0", "1", "5", "9"]  # the most vocalic digits
  max_tokens: 32               # takes 0 to 31: as many tokens as the paper had
identification:
  corpus: vcc2016
