# A starting config. Write only what differs from the defaults; docs/config.md lists every key.
# As it stands, it runs both studies on the synthetic demo corpus. Remove the "# " from one study
# or both, change the patterns to fit your folders, and run the target `check` first.

name: my-study  # results go to results/my-study/

# identification:
#   corpus:
#     audio: "sentences/{speaker}/{sentence}.wav"
#     labels: "sentences/{speaker}/{sentence}.TextGrid"
#     phone_set: arpabet  # or timit, ipa, sampa

# variance:
#   corpus:
#     audio: "wordlists/{speaker}_{session}.wav"
#     labels: "wordlists/{speaker}_{session}.TextGrid"
#     spans: word  # the tier marks whole words; or vocalic, if it marks their vocalic parts
