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

talk_words: 4
stop_words: [停, 别动, 不要动, 不许动, 不准动, 站住, 打住, 住手, 刹车, 别走]
stops_by_sound: [停下, 停止, 停住, 停一下, 快停, 暂停, 别动, 站住, 住手, 刹车]

cries: [救命, 救命啊, 救救我, 快来人, 快来人啊, 我摔倒了, 我起不来了, 我动不了了, 我喘不上气, 我胸口疼, 着火了, 有煤气味, 煤气漏了, 快叫救护车, 快报警]
lone_cries: {}
