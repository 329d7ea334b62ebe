# en/voice/hearing.yaml explains the keys.
wake_words: [小飞小飞]

# A full-width comma takes Whisper two tokens, and it often garbles the second.
prompt: "{names}。请去那边把它拿过来,然后向左转,再往前走半米。"
name_separator: 、
clause_separator: ，
full_stop: 。

max_words_per_s: 9

# On pinyin.
blurs:
  - ["^yi?", i]
  - ["^wu?", u]
  - ["iu$", iou]
  - ["ui$", uei]
  - ["(?<=[jqx])u", i]
  - ["^[qx]", j]
  - ["^[zcs]h?", z]
  - ["^[pf]", b]
  - ["^t", d]
  - ["^[kh]", g]
  - ["^[lrm]", n]
  - ["ng$|(?<=a)o$", n]
  - ["v", u]

negations: [不, 别, 没, 勿, 甭, 未, 莫]
forbidding: [别, 不要]
kept: [停, 我, 他, 她, 谁, 吗, 呢, 了, 哪, 啥, 是]
