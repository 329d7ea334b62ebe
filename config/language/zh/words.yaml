# en/words.yaml explains the keys.
script: "[\u3400-\u9fff]"

digits: {零: 0, 〇: 0, 一: 1, 二: 2, 两: 2, 俩: 2, 三: 3, 仨: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9}
numerals: [十, 百, 千, 万, 亿]
numeral_joints: [点]
# 两三 is "two or three", not 23; 一八零 and 九零 are read digit by digit.
not_numerals: "^[一二两三四五六七八九]{2}($|[十百千点])|十[一二两三四五六七八九]{2}|^[百千万亿]|^零[^点]|[俩仨]"

not_in_names: [了, 的, 你, 我, 他, 她, 它, 什, 啥, 哪, 吗, 呢, 吧, 啊, 呀, 不, 别, 把, 是, 去, 到, 给, 和, 就, 这, 那, 个, 谁, 拿]
said_in_names: {幺: "1", 杠: "", 的: ""}
rooms: [房, 室, 厅, 间]
proper_name: "[小阿王李张刘陈杨黄赵周吴徐孙马朱胡郭何林罗郑梁谢宋唐韩冯邓曹].{1,2}"
speaker: [我, 我这里, 我这儿, 这里, 过来, 用户]
own: [我们的, 我的]
hesitations: [呃, 嗯, 额]
digit_words: {"1": 一}  # a digit that is typed for a word: 去1下厨房

questions:
  "[他她]们?": 你
  "^": 请问，

tags:
  drink: [饮料, 喝的, 饮品]
  food: [吃的, 食物, 水果, 零食]
  medicine: []
  toy: [玩具, 玩的]
