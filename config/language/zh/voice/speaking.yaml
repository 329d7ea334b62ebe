# A run of text that only this language's voice can say.
script: '[\u4e00-\u9fff]+'
# What a listener says without taking the turn. The robot talks on after any string of these.
backchannels: [嗯, 恩, 呣, 唔, 哦, 噢, 喔, 啊, 呃, 额, 哼, 哈, 好, 好的, 好吧, 好啊, 好呀, 好嘞, 对, 對, 对的, 对啊, 是, 是的, 是啊, 行, 可以, 明白, 明白了, 知道了, 没错]
