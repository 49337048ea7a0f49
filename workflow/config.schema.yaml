# Every mapping with `properties` rejects other keys. `expects` words the error for a bad value.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  name:
    type: [string, "null"]
    pattern: '^[^./\\{}\n][^/\\{}\n]{0,99}$'
    expects: a folder name without slashes or braces
  data_dir: &text {type: string, minLength: 1}
  speaker_table: &optional_text {type: [string, "null"], minLength: 1}
  speaker_columns: &texts {type: array, items: *text, expects: a list in square brackets}
  variance:
    type: object
    additionalProperties: false
    properties:
      corpus:
        type: [string, object]
        pattern: ^(demo|fsdd|.+\.toml)$
        expects: demo, fsdd, or a mapping with audio or manifest
        additionalProperties: false
        properties:
          audio: &audio {<<: *text, description: the pattern of the audio files}
          labels: &labels {<<: *text, description: the pattern of the label files}
          manifest: &manifest {<<: *text, description: "a table of the recordings, in place of patterns"}
          spans: {enum: [word, vocalic], description: what the given times mark}
          split: {enum: [pauses], description: finds the takes in files that hold many}
          tier: &tier {type: [string, integer], minimum: 1, description: the tier of labels to read}
          channel: &channel
            type: integer
            minimum: 1
            expects: a channel counted from 1
            description: the channel to use; by default the loudest
          time_unit: &time_unit
            enum: [seconds, milliseconds, samples, 100ns]
            description: the unit of the times, where the files do not show it
      speakers: &names
        type: [string, array]
        pattern: ^all$
        minItems: 1
        items: *text
        expects: all, or a list in square brackets
      words: *names
      exclude: *texts
      max_tokens: {type: [integer, "null"], minimum: 1}
      sessions: {enum: [pooled, separate]}
      alpha: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      states: {type: [integer, "null"], minimum: 1, maximum: 200}
      contrast: {type: [string, "null"], minLength: 1}
      first_segmentation: {enum: [distance, uniform]}
      rate: &rate {type: integer, minimum: 4000, maximum: 48000}
      order: {type: integer, minimum: 2, maximum: 40}
      min_length: {type: number, minimum: 0, maximum: 1}
      vocalic:
        type: object
        additionalProperties: false
        properties:
          floor_db: {type: number, exclusiveMinimum: 0, maximum: 120}
          voicing: {type: number, minimum: 0, maximum: 1}
      codewords: {type: integer, minimum: 1, maximum: 512}
  identification:
    type: object
    additionalProperties: false
    properties:
      corpus:
        type: [string, object]
        pattern: ^(demo|vcc2016|librispeech|.+\.toml)$
        expects: demo, vcc2016, librispeech, or a mapping with audio or manifest
        additionalProperties: false
        properties:
          manifest: *manifest
          <<: &labelled
            audio: *audio
            labels: *labels
            transcripts: {<<: *text, description: "a table of ids and texts, or a pattern of texts or tables"}
            dictionary: {<<: *text, description: your own pronunciations for the aligner}
            tier: *tier
            channel: *channel
            time_unit: *time_unit
            phone_set: {enum: [arpabet, timit, ipa, sampa], description: the symbols of the labels; by default arpabet}
            phones:
              type: object
              description: the class of each further symbol
              propertyNames: *text
              additionalProperties: {enum: [AP, FR, NA, PL, VO, pause, skip, aspiration]}
      speakers: *names
      exclude: *texts
      sessions: {enum: [across, pooled]}
      sentences_per_set:
        type: [integer, string]
        minimum: 1
        pattern: ^all$
        expects: a number of sentences, or all
      classes:
        type: [array, object]
        expects: a list of broad classes, or a mapping from names to lists of classes and phones
        minItems: 1
        items: {enum: [AP, FR, NA, PL, VO]}
        minProperties: 1
        maxProperties: 100
        propertyNames: *text
        additionalProperties: {type: array, minItems: 1, items: *text}
      models: {type: array, items: *text, maxItems: 500}
      extra_models: {type: array, items: *text, maxItems: 500}
      rate: *rate
      passes: {type: integer, minimum: 1, maximum: 200}
      duration_threshold: {type: number, minimum: 0, maximum: 10}
      embedding: {enum: [null, resemblyzer], expects: resemblyzer or null}
      voices: {type: [string, "null"], minLength: 1}
      unknown:
        type: [object, "null"]
        expects: a mapping with audio
        additionalProperties: false
        properties: *labelled
  figures:
    type: object
    additionalProperties: false
    properties:
      dpi: {type: integer, minimum: 50, maximum: 1200}
      speaker: *optional_text
      word: *optional_text
      pair: {type: [array, "null"], items: *text, minItems: 2, maxItems: 2, uniqueItems: true}
  report:
    type: object
    additionalProperties: false
    properties:
      audio: {type: boolean}
  statistics:
    type: object
    additionalProperties: false
    properties:
      resamples: {type: integer, minimum: 200, maximum: 20000}
      seed: &seed {type: integer, minimum: 0}
  demo:
    type: object
    additionalProperties: false
    properties:
      seed: *seed
      token_variation: {type: number, minimum: 0, maximum: 5}
      variance:
        type: object
        additionalProperties: false
        properties:
          speakers: {type: integer, minimum: 1, maximum: 1000}
          sessions: {type: integer, minimum: 1, maximum: 20}
          takes: {type: integer, minimum: 1, maximum: 250}
      identification:
        type: object
        additionalProperties: false
        properties:
          speakers: {type: integer, minimum: 2, maximum: 1000}
          sentences: {type: integer, minimum: 4, maximum: 10000}
  downloads: {type: object, additionalProperties: *texts}
